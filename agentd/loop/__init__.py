"""Routing, the ReAct loop, the gate and injection."""
