import gnomon
import pytest

KERNEL = """
kernel void faulty(volatile global float4* image, uint2 size, int fault /* 0, from 0 to 2 */) {
    if (get_global_id(0) >= size.x || get_global_id(1) >= size.y) return;
    image[get_global_id(1) * size.x + get_global_id(0) + (fault == 1) * 100000] = 0.25f;
    while (fault == 2) image[0] = 1;
}
"""


@pytest.mark.parametrize(("fault", "message"), [(1, 'past the end of the buffer "image"'), (2, "progress for 0.2 s")])
def test_a_faulty_kernel_raises_and_the_tracer_goes_on(tmp_path, fault, message):
    (tmp_path / "faulty.cl").write_text(KERNEL)
    scene = tmp_path / "faulty.toml"
    scene.write_text(f"kernel = {{ file = 'faulty.cl', values.fault = {fault} }}\n[[sphere]]\nradius = 1")
    tracer = gnomon.Tracer(gnomon.load(scene), time_limit=0.2)
    with pytest.raises(gnomon.Error, match=message):
        tracer.render(size=(16, 8))
    assert tracer.cast((0, 5, 0), (0, -1, 0)).t == pytest.approx(4)
