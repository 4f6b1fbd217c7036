"""Training an adapter: lessons made from SOPs, the LoRA itself, and its examination."""
