"""Programs that try the server from outside: the benchmark and the soak run. The game imports none of this."""
