"""Running an essay: its parameters, papermill, its page, and sweeps."""
