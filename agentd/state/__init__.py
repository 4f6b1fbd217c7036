"""What agentd remembers: device state, sessions, calls and traces."""
