"""Ray casting, pictures and sun studies on any GPU, through OpenCL.

scene = gnomon.load("site.glb")
hits = gnomon.Tracer(scene).cast(origins, directions)
"""

from gnomon._core import Error
from gnomon._core import version as __version__
from gnomon._picture import Picture
from gnomon._results import Hits, SunStudy
from gnomon._scene import Scene, load
from gnomon._tracer import Tracer, devices
from gnomon._worker import enable_workers as _enable_workers

_enable_workers()

__all__ = ["Error", "Hits", "Picture", "Scene", "SunStudy", "Tracer", "__version__", "devices", "load"]

Error.__doc__ = "A file, a device or a driver has failed. The message gives the cause."
