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
      - fastcatan==2.0.0 # a referee and a benchmark's peer, which needs Python 3.12
