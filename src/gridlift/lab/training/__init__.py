"""Fine-tuning the decoder, in runs that can be stopped and resumed exactly."""
