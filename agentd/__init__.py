"""agentd: an offline voice and event agent for small boards."""
