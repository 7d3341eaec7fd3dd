worker: righto slack
