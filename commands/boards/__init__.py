"""The commands of the boards, as Myrddin's are typed."""
