# For a computer with no Python, make or Pango. In this folder:
#   conda env create -f environment.yml
#   conda activate quizsmith
name: quizsmith
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - make
  - pango
  # This build knows where conda keeps Pango, on Windows too.
  - weasyprint>=69,<71
  - pip
  - pip:
      - .
