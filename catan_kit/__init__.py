"""What it takes to write, run and publish the essays. The mathematics is in `catan_lib`."""
