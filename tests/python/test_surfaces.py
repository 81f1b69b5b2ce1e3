"""Rays that start or end on a surface. GNOMON_POINTS=1000000 makes a long run."""

import os

import gnomon
import numpy as np
import pytest

POINTS = int(os.environ.get("GNOMON_POINTS", 6000))
# An object's radius, and its distance from the origin.
PLACES = [(1, 0), (1e-6, 0), (1e7, 0), (1, 30), (1e-3, 50), (20, 5e6)]


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def rotation(random):
    return np.linalg.qr(random.normal(size=(3, 3)))[0]


def globe(rings, segments):
    """A convex mesh in the unit sphere. Many segments and few rings make slivers."""
    theta, phi = np.meshgrid(
        np.linspace(0, np.pi, rings + 1), np.arange(segments) * 2 * np.pi / segments, indexing="ij"
    )
    sine = np.where((theta > 0) & (theta < np.pi), np.sin(theta), 0)
    vertices = np.stack([sine * np.cos(phi), sine * np.sin(phi), np.cos(theta)], -1).reshape(-1, 3)
    a = np.arange(rings * segments).reshape(rings, segments)
    b = np.roll(a, -1, 1)
    faces = np.stack([a, a + segments, b + segments], -1)[:-1], np.stack([a, b + segments, b], -1)[1:]
    return vertices, np.concatenate([each.reshape(-1, 3) for each in faces])


def cube():
    vertices = np.array([[x, y, z] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]) / 3**0.5
    quads = np.array([[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]])
    return vertices, np.concatenate([quads[:, :3], quads[:, [0, 2, 3]]])


def leaving(normals, random, min_sine=1e-4):
    """Unit directions on the normals' side. Half of them graze the surface."""
    count = len(normals)
    sine = np.where(random.random(count) < 0.5, random.uniform(min_sine, 1, count), min_sine ** random.random(count))
    tangents = unit(np.cross(normals, random.normal(size=(count, 3))))
    return sine[:, None] * normals + np.sqrt(1 - sine**2)[:, None] * tangents


def points_on(corners, random):
    """Points in faces, on edges and at vertices, each with its face's normal."""
    chosen = corners[random.integers(len(corners), size=POINTS)]
    weights = random.dirichlet((1, 1, 1), POINTS)
    weights[::3, 0] = 0
    weights[1::3] = np.eye(3)[random.integers(3, size=len(weights[1::3]))]
    points = np.einsum("ij,ijk->ik", weights / weights.sum(1, keepdims=True), chosen)
    return points, unit(np.cross(chosen[:, 1] - chosen[:, 0], chosen[:, 2] - chosen[:, 0]))


def placed(mesh, radius, distance, how, random, walls=False):
    """A tracer with the mesh at that place, and its triangles there. With `walls`, the second object is the same mesh,
    a thousandth of its diameter larger on every side."""
    vertices, faces = mesh
    linear = np.eye(3) if how == "upright" else rotation(random)
    linear *= radius * np.sign(np.linalg.det(linear))
    center = distance * unit(random.normal(size=3))
    matrices = np.tile(np.eye(4), (1 + walls, 1, 1))
    matrices[:, :3, :3] = linear * np.array([1, 1.002])[: 1 + walls, None, None]
    away = 3 * radius * unit(random.normal(size=3)) if how == "moved" else 0
    matrices[:, :3, 3] = center - away
    scene = gnomon.Scene(instancing="two-level" if how == "instanced" else "bake")
    scene.add_mesh(vertices, faces, transform=matrices)
    if how == "instanced":  # a mesh that is placed once is baked
        matrices[0, :3, 3] += 3 * radius
        scene.add_instance(0, matrices[0])
    tracer = gnomon.Tracer(scene)
    if how == "instanced":
        tracer.hide(1 + walls)
    if how == "moved":
        tracer.move(range(1 + walls), away)
    return tracer, (vertices @ linear.T + center)[faces], center


def assert_free(tracer, points, normals, radius, random, min_sine=1e-4):
    """Nothing lies between a convex surface and any point above its tangent plane."""
    directions = leaving(normals, random, min_sine)
    assert np.count_nonzero(tracer.cast(points, directions).hit) == 0
    assert np.count_nonzero(tracer.occluded(points, directions)) == 0
    eyes = points + directions * radius * 10 ** random.uniform(-2, 3, (len(points), 1))
    assert np.count_nonzero(tracer.occluded(eyes, points - eyes, t_max=1)) == 0


@pytest.mark.parametrize("how", ["upright", "turned", "instanced", "moved"])
@pytest.mark.parametrize(("radius", "distance"), PLACES)
def test_no_ray_hits_the_mesh_where_it_starts_or_ends(radius, distance, how):
    random = np.random.default_rng(1)
    for mesh in (cube(), globe(12, 24), globe(2, 600)):
        tracer, corners, center = placed(mesh, radius, distance, how, random)
        assert_free(tracer, *points_on(corners, random), radius, random)
        outward = unit(random.normal(size=(POINTS, 3)))
        hits = tracer.cast(center + 4 * radius * outward, -outward)
        assert hits.hit.all()
        assert_free(tracer, hits.position, hits.normal, radius, random)
        # A ray into the solid skips the near side only.
        inward = tracer.cast(hits.position, center - hits.position)
        np.testing.assert_allclose(inward.t, 2, rtol=1e-3)


@pytest.mark.parametrize("how", ["upright", "turned", "instanced", "moved"])
@pytest.mark.parametrize(("radius", "distance"), PLACES)
def test_a_wall_a_thousandth_of_the_size_away_is_found(radius, distance, how):
    random = np.random.default_rng(2)
    for mesh in (cube(), globe(12, 24), globe(2, 600)):
        tracer, corners, _ = placed(mesh, radius, distance, how, random, walls=True)
        points, normals = points_on(corners, random)
        directions = leaving(normals, random)
        assert (tracer.cast(points, directions).object == 1).all()
        eyes = points + 3 * radius * directions
        assert tracer.occluded(eyes, points - eyes, t_max=1).all()


@pytest.mark.parametrize(("radius", "distance"), PLACES)
def test_spheres_are_left_entered_and_found(radius, distance, tmp_path):
    random = np.random.default_rng(3)
    center = distance * unit(random.normal(size=3))
    spheres = (f"{{ center = {center.tolist()}, radius = {radius * each:e} }}" for each in (1, 1.002))
    (tmp_path / "balls.toml").write_text(f"sphere = [{', '.join(spheres)}]")
    tracer = gnomon.Tracer(gnomon.load(tmp_path / "balls.toml"))
    normals = unit(random.normal(size=(POINTS, 3)))
    points = center + radius * normals
    assert (tracer.cast(points, leaving(normals, random)).object == 1).all()
    tracer.hide(1)
    assert_free(tracer, points, normals, radius, random)
    hits = tracer.cast(center, normals)
    assert_free(tracer, hits.position, hits.normal, radius, random)
    inward = leaving(-normals, random, 0.02)
    chords = -2 * radius * np.sum(inward * normals, 1)
    np.testing.assert_allclose(tracer.cast(points, inward).t, chords, atol=1e-3 * radius)
    assert not tracer.occluded(points, inward, t_max=chords).any()


def test_a_ray_that_skims_along_an_edge_does_not_hit_the_faces_beyond_its_vertex():
    random = np.random.default_rng(6)
    tracer, corners, _ = placed(globe(2, 600), 1, 0, "turned", random)
    apex, first, second = corners[random.integers(600, size=POINTS)].transpose(1, 0, 2)
    normals, ahead = unit(np.cross(first - apex, second - apex)), unit(second - first)
    points = second - ahead * 10 ** random.uniform(-4, -3, (POINTS, 1))
    directions = ahead + 1e-4 * normals + random.uniform(-1e-3, 1e-3, (POINTS, 1)) * np.cross(normals, ahead)
    assert np.count_nonzero(tracer.cast(points, directions).hit) == 0


@pytest.mark.parametrize("distance", [0, 30, 1000])
def test_rays_in_single_precision_have_its_rounding(distance):
    random = np.random.default_rng(4)
    tracer, corners, _ = placed(globe(12, 24), 1, distance, "turned", random)
    points, normals = points_on(corners, random)
    points, directions = points.astype("f4"), leaving(normals, random, 1e-2).astype("f4")
    assert not tracer.occluded(points, directions).any()
    eyes = points + directions * 10 ** random.uniform(0, 3, (POINTS, 1)).astype("f4")
    assert not tracer.occluded(eyes, points - eyes, t_max=1).any()


def test_a_wide_floor_is_found_from_just_above_and_from_far_away():
    scene = gnomon.Scene()
    scene.add_mesh(1e5 * np.array([[-1, -1, 0], [1, -1, 0], [0, 1, 0]]), [[0, 1, 2]])
    heights = np.float32([0, 1e-6, 1, 1e14])
    hits = gnomon.Tracer(scene).cast(np.float32((3, 4, 0)) + np.outer(heights, np.float32((0, 0, 1))), (0, 0, -1))
    np.testing.assert_allclose(hits.t, [np.inf, *heights[1:]], rtol=1e-6)


@pytest.mark.parametrize("up", [(0, 1, 0), (0, 0, 1), (0.6, 0.8, 0)])
def test_the_ground_is_hit_as_in_a_picture_and_not_by_rays_that_start_or_end_on_it(up, tmp_path):
    text = f"zenith = {list(up)}\nground = {{ height = -2.3 }}\nsphere = [{{ center = [0, 0, 0], radius = 1 }}]"
    (tmp_path / "ball.toml").write_text(text)
    tracer = gnomon.Tracer(gnomon.load(tmp_path / "ball.toml"))
    up, random = np.array(up), np.random.default_rng(5)
    eye, directions = 5 * up, leaving(np.tile(-up, (POINTS, 1)), random, 0.01)
    hits = tracer.cast(eye, directions)
    on_ground = ~tracer.cast(eye, directions, ground=False).hit
    assert hits.hit.all() and np.array_equal(hits.ground, on_ground) and 0.5 < on_ground.mean() < 1
    assert np.array_equal(hits.object, np.where(on_ground, -1, 0)) and tracer.occluded(eye, directions).all()
    np.testing.assert_allclose(hits.t[on_ground], -7.3 / (directions @ up)[on_ground])
    np.testing.assert_allclose(hits.position, eye + hits.t[:, None] * directions, atol=1e-4)
    np.testing.assert_allclose(hits.normal[on_ground] @ up, 1, 1e-6)
    assert not tracer.occluded(eye, hits.position - eye, t_max=1)[on_ground].any()
    assert not tracer.occluded(hits.position[on_ground], -up).any()
    assert not tracer.cast(-9 * up, up).ground

    target = eye + directions[on_ground][0]
    depth = tracer.render("depth", eye=eye, target=target, size=(1, 1))
    assert depth[0, 0] == pytest.approx(hits.t[on_ground][0], 1e-4)
