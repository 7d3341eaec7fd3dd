"""Stand-ins on loopback for everything that Righto talks to. See README.md."""
