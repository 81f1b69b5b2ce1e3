from pathlib import Path

import gnomon
import pytest

SITE = Path(__file__).parents[2] / "assets" / "site.toml"
KERNEL = """
kernel void faulty(volatile global float4* image, uint2 size, int fault /* 0, from 0 to 2 */) {
    if (get_global_id(0) >= size.x || get_global_id(1) >= size.y) return;
    image[get_global_id(1) * size.x + get_global_id(0) + (fault == 1) * 100000] = 0.25f;
    while (fault == 2) image[0] = 1;
}
"""


def test_a_faulty_kernel_raises_and_the_tracer_goes_on(tmp_path):
    (tmp_path / "faulty.cl").write_text(KERNEL)
    tracer = gnomon.Tracer(gnomon.load(SITE), time_limit=0.2)
    options = {"kernel": tmp_path / "faulty.cl", "size": (16, 8)}
    for fault, message in [(1, 'past the end of the buffer "image"'), (2, "no progress for 0.2 s")]:
        with pytest.raises(gnomon.Error, match=message):
            tracer.render(set={"fault": fault}, **options)
    assert (tracer.render(**options) == 0.25).all()
    assert tracer.cast((5, 100, 35), (0, -1, 0)).t == pytest.approx(100 - 42)
