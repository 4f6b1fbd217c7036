"""Clients for MQTT and D-Bus."""
