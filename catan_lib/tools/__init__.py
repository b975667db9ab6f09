"""Other names for parts of `catan_kit`, which released programs use."""
