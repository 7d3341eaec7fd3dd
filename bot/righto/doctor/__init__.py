"""`righto doctor`: tries everything that Righto depends on, and says how to fix what fails."""

from righto.doctor.rounds import examine, report

__all__ = ["examine", "report"]
