"""From the outside to a Turn, and from a Reply back."""
