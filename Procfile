worker: env PYTHONPATH=bot:tools python -m righto slack
