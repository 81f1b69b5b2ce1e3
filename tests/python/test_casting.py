import copy
import os
import pickle
import signal
import subprocess
import sys
import threading

import gnomon
import numpy as np
import pytest

SQUARE = np.array([[0.0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]]), np.array([[0, 1, 2], [0, 2, 3]])
DOWN = (0, 0, -1)


def soup(count, seed):
    random = np.random.default_rng(seed)
    corners = random.uniform(-1, 1, (count, 1, 3)) + random.uniform(-0.3, 0.3, (count, 3, 3))
    return corners.reshape(-1, 3), np.arange(3 * count).reshape(-1, 3)


def rays(count, seed=9):
    random = np.random.default_rng(seed)
    return random.uniform(-1.5, 1.5, (count, 3)), random.normal(size=(count, 3))


def brute_force(corners, origins, directions):
    """Each ray's t, triangle, u and v, by solving for every pair in double precision."""
    a, b, c = corners.transpose(1, 0, 2)
    system = np.stack(np.broadcast_arrays(-directions[:, None], b - a, c - a), -1)
    t, u, v = np.linalg.solve(system, (origins[:, None] - a)[..., None])[..., 0].transpose(2, 0, 1)
    t = np.where((t > 0) & (u >= 0) & (v >= 0) & (u + v <= 1), t, np.inf)
    best = np.arange(len(t)), t.argmin(1)
    return t[best], np.where(np.isfinite(t[best]), best[1], -1), np.stack([u[best], v[best]], -1)


def tracer_of(vertices, faces):
    scene = gnomon.Scene()
    scene.add_mesh(vertices, faces)
    return gnomon.Tracer(scene)


def shifted(*by):
    matrix = np.eye(4)
    matrix[:3, 3] = by
    return matrix


@pytest.fixture(scope="module")
def tracer():
    return tracer_of(*soup(200, 1))


@pytest.mark.parametrize("instancing", ["bake", "two-level"])
@pytest.mark.parametrize("far", [0, 5e6])
def test_hits_are_those_of_brute_force_among_instances_anywhere(instancing, far):
    vertices, faces = soup(60, 2)
    matrices = np.array([shifted(far, 0, 0), shifted(far + 1, 0.5, 0) @ np.diag([1, 2, 0.5, 1])[[1, 2, 0, 3]]])
    scene = gnomon.Scene(instancing=instancing)
    first = scene.add_mesh(vertices, faces, transform=matrices[0], name="first")
    assert scene.add_instance(first, matrices[1]) == 1
    assert scene.objects == ["first", "Mesh 1"]
    corners = np.concatenate([vertices[faces] @ each[:3, :3].T + each[:3, 3] for each in matrices])
    origins, directions = rays(2000)
    origins[:, 0] += far
    t, primitive, uv = brute_force(corners, origins, directions)

    tracer = gnomon.Tracer(scene)
    hits = tracer.cast(origins, directions)
    hit = primitive >= 0
    assert 0.1 < hit.mean() < 0.9
    assert np.array_equal(hits.primitive, primitive)
    assert np.array_equal(hits.object, primitive // 60)
    assert np.array_equal(tracer.occluded(origins, directions), hit)
    np.testing.assert_allclose(hits.t, t, atol=1e-4)
    np.testing.assert_allclose(hits.uv[hit], uv[hit], atol=2e-3)
    np.testing.assert_allclose(hits.position[hit], (origins + t[:, None] * directions)[hit], atol=1e-4, rtol=0)
    across = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[primitive[hit]]
    np.testing.assert_allclose(hits.normal[hit], across / np.linalg.norm(across, axis=1, keepdims=True), atol=1e-3)
    assert np.isnan(hits.position[~hit]).all() and not hits.normal[~hit].any()


def test_hits_in_a_file_are_those_of_the_trace_command(tmp_path):
    vertices, faces = soup(100, 3)
    faces[4] = 0  # dropped, and still counted
    lines = [f"v {x} {y} {z}" for x, y, z in vertices] + [f"f {a} {b} {c}" for a, b, c in faces + 1]
    (tmp_path / "soup.obj").write_text("\n".join(lines))
    origins, directions = (each.astype("f4") for each in rays(3000))
    np.save(tmp_path / "rays.npy", np.c_[origins, np.zeros(3000), directions, np.full(3000, np.inf)].astype("f4"))
    command = [os.environ["GNOMON_PROGRAM"], "trace", "soup.obj", "--rays", "rays.npy", "--hits", "hits.npy"]
    subprocess.run(command, cwd=tmp_path, check=True)
    expected = np.load(tmp_path / "hits.npy")
    hits = gnomon.Tracer(gnomon.load(tmp_path / "soup.obj")).cast(origins, directions)
    assert np.array_equal(hits.primitive, expected["primitive"])
    assert np.array_equal(hits.t, expected["t"]) and hits.t.dtype == np.float32


def test_any_type_order_and_stride_gives_the_same(tracer):
    origins, directions = (each.astype("f2").astype("f8") for each in rays(60))
    expected = tracer.cast(origins, directions).primitive
    unaligned = np.zeros(60, [("pad", "u1"), ("xyz", "f8", 3)])
    unaligned["xyz"] = origins
    forms = [origins.astype(kind) for kind in ("f2", "f4", ">f4", ">f8", np.longdouble)]
    forms += [np.asfortranarray(origins), origins[::-1, ::-1].copy()[::-1, ::-1], unaligned["xyz"], origins.tolist()]
    for form in forms:
        assert np.array_equal(tracer.cast(form, directions).primitive, expected)
    turned = tracer.cast(origins.reshape(3, 4, 5, 3).swapaxes(0, 2), directions.reshape(3, 4, 5, 3).swapaxes(0, 2))
    assert np.array_equal(turned.primitive, expected.reshape(3, 4, 5).swapaxes(0, 2))


def test_arrays_broadcast_and_keep_their_leading_shape(tracer):
    origins, directions = rays(7)
    hits = tracer.cast(origins[:5, None], directions)
    assert (hits.t.shape, hits.uv.shape, hits.normal.shape) == ((5, 7), (5, 7, 2), (5, 7, 3))
    assert np.array_equal(hits.t[3], tracer.cast(np.tile(origins[3], (7, 1)), directions).t)
    assert tracer.cast(origins[0], directions[0]).object.shape == ()
    assert tracer.cast(np.empty((0, 3)), DOWN).position.shape == (0, 3)


def test_limits_lengths_and_far_starts_keep_their_meaning():
    tracer = tracer_of(*SQUARE)
    assert tracer.occluded((0.5, 0.25, 2), DOWN, t_max=[1.9, 2, 2.0001]).tolist() == [False, False, True]
    assert tracer.cast((0.5, 0.25, 2), DOWN, t_min=[1.9, 2]).hit.tolist() == [True, False]
    np.testing.assert_allclose(tracer.cast((0.5, 0.25, 2), [[0, 0, -1e-200], [0, 0, -3e9]]).t, [2e200, 2 / 3e9], 1e-6)
    start = np.array([3e8, -4e8, 5e8])
    hits = tracer.cast(start, (0.75, 0.25, 0) - start, t_max=[2, 1 - 1e-9])
    assert hits.hit.tolist() == [True, False]
    assert hits.t[0] == pytest.approx(1, abs=1e-12)
    np.testing.assert_allclose(hits.position[0], (0.75, 0.25, 0), atol=1e-5)


def test_many_rays_go_in_pieces():
    x = np.linspace(-0.5, 1.5, 900_000)
    origins = np.stack([x, np.full_like(x, 0.5), 2 + x], -1)
    shares = []
    hits = tracer_of(*SQUARE).cast(origins, DOWN, progress=shares.append)
    np.testing.assert_allclose(hits.t, np.where((x >= 0) & (x <= 1), 2 + x, np.inf), 1e-6)
    assert shares == sorted(shares) and shares[-1] == 1


def test_a_tracer_follows_additions_and_old_hits_stay(tmp_path):
    (tmp_path / "ball.toml").write_text("sphere = [{ name = 'Ball', center = [0.5, 0.5, -3], radius = 2 }]")
    scene = gnomon.load(tmp_path / "ball.toml")
    tracer = gnomon.Tracer(scene)
    before = tracer.cast((0.5, 1.5, 1), DOWN)
    assert scene.add_mesh(*SQUARE, transform=[shifted(0, 0, 0), shifted(0, 1, 0)]) == 1
    assert tracer.cast((0.5, 1.5, 1), DOWN).object == 2
    assert before.object == 0
    np.testing.assert_allclose(before.normal, (0, 0.5, 0.75**0.5), atol=1e-5)
    np.testing.assert_allclose(before.position, (0.5, 1.5, 3**0.5 - 3), atol=1e-5)
    assert not gnomon.Tracer(gnomon.Scene()).cast((0, 0, 0), DOWN).hit


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        ({"origins": np.zeros((4, 2))}, ValueError, r"origins has the shape \(4, 2\)"),
        ({"origins": [[0, 0, 0], [1]]}, ValueError, "origins is not an array"),
        ({"origins": np.zeros((5, 3)), "t_max": np.ones(4)}, ValueError, r"origins \(5,\), t_max \(4,\)"),
        ({"directions": None}, TypeError, "directions must hold real numbers"),
        ({"t_min": -1}, ValueError, "t_min is negative"),
    ],
)
def test_bad_rays_name_the_argument(tracer, arguments, kind, message):
    with pytest.raises(kind, match=message):
        tracer.cast(**{"origins": (0, 0, 0), "directions": DOWN, **arguments})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"faces": [[0, 1, 2], [0, 2, 4]]}, r"faces\[1\] names vertex 4"),
        ({"faces": [[0, 1, -1]]}, r"faces\[0\] names vertex -1"),
        ({"faces": [[0, 1, 2, 3]]}, "faces has the shape"),
        ({"faces": [[0, 1, 1]]}, "faces has no triangle"),
        ({"vertices": SQUARE[0] * np.nan}, r"vertices\[0\] is NaN"),
        ({"transform": shifted(1, 2, 3).T}, "transform must have 0, 0, 0, 1"),
        ({"transform": np.eye(3)}, "transform has the shape"),
    ],
)
def test_bad_meshes_name_the_argument_and_add_nothing(arguments, message):
    scene = gnomon.Scene()
    with pytest.raises(ValueError, match=message):
        scene.add_mesh(**{"vertices": SQUARE[0], "faces": SQUARE[1], **arguments})
    assert scene.objects == []


@pytest.mark.parametrize("count", [1, 2000])  # the second makes coherent rays, which are traced as beams
def test_a_degenerate_ray_misses_and_the_others_are_traced(count):
    tracer = tracer_of(*SQUARE)
    good = [0.5, 0.25, 2, *DOWN, 0, np.inf]
    batch = np.tile(good, (count, 256, 1))
    faults = [(0, np.nan), (1, np.inf), (5, 0), (3, np.nan), (4, -np.inf), (6, np.nan), (6, np.inf), (7, np.nan)]
    for row, (column, value) in enumerate(faults):
        batch[:, row, column] = value
    arguments = {
        "origins": batch[..., :3],
        "directions": batch[..., 3:6],
        "t_min": batch[..., 6],
        "t_max": batch[..., 7],
    }
    expected = np.arange(256) >= len(faults)
    assert (tracer.cast(**arguments).t == np.where(expected, 2, np.inf)).all()
    assert (tracer.occluded(**arguments) == expected).all()


@pytest.mark.parametrize("instancing", ["bake", "two-level"])
def test_moved_and_hidden_objects_are_hit_where_brute_force_has_them(instancing):
    vertices, faces = soup(40, 4)
    scene = gnomon.Scene(instancing=instancing)
    scene.add_mesh(vertices, faces, transform=[shifted(0, 0, 0), shifted(0.5, 0, 0)], name="twin")
    tracer, other = gnomon.Tracer(scene), gnomon.Tracer(scene)
    origins, directions = rays(1000)
    middle = (vertices.min(0) + vertices.max(0)) / 2
    second = vertices + (0.5, 0, 0)
    frames = []

    def expect(caster, *objects):
        t, primitive, _ = brute_force(np.concatenate([each[faces] for each in objects]), origins, directions)
        frames.append((caster.cast(origins, directions), t))
        assert np.array_equal(caster.occluded(origins, directions), primitive >= 0)

    tracer.move(0, (0, 0.25, 0))
    expect(tracer, vertices + (0, 0.25, 0), second)
    tracer.move("twin#1", turn=(0, 0, 90), scale=0.5)
    first = 0.5 * (vertices - middle)[:, [1, 0, 2]] * (-1, 1, 1) + middle
    expect(tracer, first + (0, 0.25, 0), second)
    tracer.move("twin", [(0, 0, 0), (0, 0, 0.5)])
    tracer.hide(np.array([0]))
    expect(tracer, second + (0, 0, 0.5))
    scene.add_mesh(2 * vertices, faces)
    tracer.show([0, "twin#2"])
    expect(tracer, first, second + (0, 0, 0.5), 2 * vertices)
    expect(other, vertices, second, 2 * vertices)
    for hits, t in frames:  # earlier hits keep the places that they were cast at
        np.testing.assert_allclose(hits.t, t, atol=1e-4)
        np.testing.assert_allclose(hits.position[hits.hit], (origins + t[:, None] * directions)[hits.hit], atol=1e-4)


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        ({"objects": 1}, ValueError, "objects holds 1, and there are 1"),
        ({"objects": [0, -1]}, ValueError, "objects holds -1"),
        ({"objects": 0.5}, TypeError, "objects must hold indices or names"),
        ({"objects": "Mesh 7"}, ValueError, "Mesh 7"),
        ({"turn": np.zeros((2, 3))}, ValueError, r"turn has the shape \(2, 3\)"),
        ({"turn": (0, np.nan, 0)}, ValueError, "turn holds NaN"),
        ({"scale": (1, 0, 1)}, ValueError, "scale holds 0"),
    ],
)
def test_a_bad_move_names_the_argument_and_moves_nothing(arguments, kind, message):
    tracer = tracer_of(*SQUARE)
    with pytest.raises(kind, match=message):
        tracer.move(**{"objects": 0, "offset": (0, 0, 1), **arguments})
    assert tracer.cast((0.5, 0.25, 2), DOWN).t == 2


def test_the_names_are_listed_once_until_the_scene_or_the_list_changes():
    scene = gnomon.Scene()
    scene.add_mesh(*SQUARE, name="b")
    assert scene.objects is scene.objects
    scene.add_instance(0, shifted(0, 0, 1), name="a")
    names = scene.objects
    names.sort()
    assert (names, scene.objects) == (["a", "b"], ["b", "a"])


def test_too_many_instances_are_refused_before_they_are_copied():
    scene = gnomon.Scene()
    scene.add_mesh(*SQUARE)
    for count in (10**7, 10**12):
        with pytest.raises(ValueError, match="room for only 9,999,999 more"):
            scene.add_instance(0, np.broadcast_to(np.eye(4, dtype=int), (count, 4, 4)))
    assert len(scene.objects) == 1


def test_a_t_that_was_returned_works_as_a_limit_from_any_distance():
    tracer = tracer_of(*SQUARE)
    origins = np.float32([(0.75, 0.25, z) for z in np.linspace(1, 1000, 500) + 0.1])
    t = tracer.cast(origins, (0, 0, -0.7)).t
    assert not tracer.occluded(origins, (0, 0, -0.7), t_min=t).any()
    assert not tracer.occluded(origins, (0, 0, -0.7), t_max=t).any()
    assert tracer.occluded(origins, (0, 0, -0.7), t_min=0.99999 * t, t_max=1.00001 * t).all()


def test_an_addition_that_cannot_be_traced_is_taken_out_and_copies_are_apart():
    tracer = tracer_of(*SQUARE)
    other = copy.copy(tracer.scene)
    for place in (1e5, -1e5):  # the scene can be recentred on only one of them
        other.add_mesh(SQUARE[0] * 1e-3 + place, SQUARE[1], name="speck")
    assert tracer.scene.objects == ["Mesh 0"]
    with pytest.raises(gnomon.Error, match='"speck" is too small.*taken out'):
        gnomon.Tracer(other)
    assert other.add_instance(0, shifted(0, 0, 1)) == 1 and other.triangles == 4
    hits = pickle.loads(pickle.dumps(tracer.cast((0.75, 0.25, 1), DOWN)))
    assert hits.hit and hits.position.tolist() == [0.75, 0.25, 0]


@pytest.mark.parametrize("count", [1, 10**9])
def test_the_interpreter_exits_cleanly_while_a_daemon_thread_casts(count):
    script = f"""
import threading, time, gnomon, numpy
tracer = gnomon.Tracer(gnomon.Scene())
tracer.occluded((0, 0, 0), (0, 0, 1))
def cast():
    while True:
        tracer.occluded(numpy.broadcast_to(numpy.zeros(3), ({count}, 3)), (0, 0, 1))
threading.Thread(target=cast, daemon=True).start()
time.sleep(0.2)
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_threads_may_share_a_tracer(tracer):
    origins, directions = rays(5000)
    expected = tracer.cast(origins, directions).t
    answers = {}

    def cast(skip):
        answers[skip] = tracer.cast(origins[skip:], directions[skip:]).t

    threads = [threading.Thread(target=cast, args=(300 * i,)) for i in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(answers) == 6 and all(np.array_equal(t, expected[skip:]) for skip, t in answers.items())


def test_ctrl_c_from_another_thread_stops_long_work(tracer):
    has_started = threading.Event()
    shares = []

    def note(share):
        shares.append(share)
        has_started.set()

    def interrupt():
        has_started.wait()
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        tracer.occluded(np.broadcast_to(np.zeros(3), (10**9, 3)), DOWN, progress=note)
    assert max(shares) < 0.5
    assert tracer.cast(*rays(50)).hit.any()


def test_a_forked_process_gets_an_error_and_does_not_hang():
    script = """
import os, sys, gnomon
tracer = gnomon.Tracer(gnomon.Scene())
if os.fork() == 0:
    try:
        tracer.cast((0, 0, 0), (0, 0, 1))
    except gnomon.Error as error:
        print(error, flush=True)
    sys.exit(0)
os.wait()
"""
    assert "spawn" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
