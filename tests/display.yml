# The tests' X server and software GL, for a build from conda-forge. They have an environment of their own, since
# beside the program this GL would take the place of the GPU's.
name: gnomon-display
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mesalib
  - xdotool
  - xorg-xvfb-server
