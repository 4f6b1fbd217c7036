"""What a call does once the gate has passed it."""
