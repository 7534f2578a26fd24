"""Fine-tuning a LoRA adapter on a file of questions."""
