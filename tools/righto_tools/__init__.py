"""The tools that come with Righto, and the kit that they are written with."""
