# conda env create -f environment.yml && conda activate catan
name: catan
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12 # pinned, because numba lags behind the newest Python
  - make
  - pip
  - pip:
      - -e .[dev] # the libraries are listed in pyproject.toml
      # A referee and a benchmark's peer, on the two systems that it has wheels for.
      - fastcatan==2.0.0; sys_platform == "linux" and platform_machine == "x86_64"
      - fastcatan==2.0.0; sys_platform == "darwin" and platform_machine == "arm64"
