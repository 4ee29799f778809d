"""What tests share: a game in this process, real servers and a telnet client."""
