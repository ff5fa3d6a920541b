# The lab's three services, which docs/lab.md walks through, and the HTTP service.
x-lab: &lab
  build: .
  image: gridlift
  user: "${USER_ID:-1000}:${GROUP_ID:-1000}"
  environment: {USER: gridlift}  # PyTorch asks for a name, which an id of the host lacks
  entrypoint: [gridlift, lab]
  profiles: [lab]

services:
  # The only one of the three that has a network.
  acquisition:
    <<: *lab
    command: [acquire, --config, configs/minimum.yaml]
    volumes:
      - ./configs:/work/configs:ro
      - ./checkpoints:/work/checkpoints

  # For `baseline` and `predict`. The labels are not among its mounts.
  inference:
    <<: *lab
    command: [predict, --config, configs/minimum.yaml]
    network_mode: none
    volumes:
      - ./configs:/work/configs:ro
      - ./data/regions.json:/work/data/regions.json:ro
      - ./data/generated/documents:/work/data/generated/documents:ro
      - ./checkpoints:/work/checkpoints:ro
      - ./outputs:/work/outputs

  tutorial: &tutorial
    <<: *lab
    command: [--help]
    network_mode: none
    volumes: [".:/work"]

  # For a config with `device: cuda`.
  tutorial-gpu:
    <<: *tutorial
    build: {context: ., args: {TORCH: cu130}}
    image: gridlift-cuda
    profiles: [gpu]
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

  serve:
    build: .
    image: gridlift
    command: [serve, --host, 0.0.0.0, --data, /data]
    environment: {GRIDLIFT_TOKEN: "${GRIDLIFT_TOKEN:-}"}  # without one it refuses to start, and says why
    ports: ["127.0.0.1:8000:8000"]
    volumes: [service-data:/data]

volumes:
  service-data:
