services:
  - type: worker
    name: righto
    runtime: docker
    plan: starter
    dockerfilePath: ./deploy/Dockerfile
    dockerContext: .
    maxShutdownDelaySeconds: 30
    envVars:
      - key: SLACK_BOT_TOKEN
        sync: false
      - key: SLACK_APP_TOKEN
        sync: false
      - key: OPENAI_API_KEY
        sync: false
      - key: RIGHTO_GRACE_SECONDS
        value: "20"
      - key: REDIS_URL
        fromService:
          type: keyvalue
          name: righto-data
          property: connectionString

  - type: keyvalue
    name: righto-data
    plan: starter # The free plan keeps nothing on disk.
    maxmemoryPolicy: noeviction
    ipAllowList: [] # Only Render's private network reaches it.
