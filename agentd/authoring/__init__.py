"""What an SOP's author runs: check, eval, tune and simulated devices."""
