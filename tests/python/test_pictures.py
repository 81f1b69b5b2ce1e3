import datetime
import json
import os
import struct
import subprocess
import zlib
from pathlib import Path

import gnomon
import numpy as np
import pytest

SITE = Path(__file__).parents[2] / "assets" / "site.toml"
ABOVE = {"eye": (0, 100, 0), "target": (0, 0, 0), "orthographic": 120, "size": (12, 12)}


def program(*words):
    command = [os.environ["GNOMON_PROGRAM"], *map(str, words), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


@pytest.fixture(scope="module")
def tracer():
    return gnomon.Tracer(gnomon.load(SITE))


def test_a_plans_depth_is_the_height_and_an_edit_lasts_one_call(tracer):
    assert tracer.render("depth", **ABOVE)[9, 6] == pytest.approx(100 - 42)
    assert tracer.render("depth", hide="Tower", **ABOVE)[9, 6] == pytest.approx(100)
    assert tracer.render("depth", move={"Tower": (0, 5, 0)}, **ABOVE)[9, 6] == pytest.approx(100 - 47)
    assert tracer.cast((5, 100, 35), (0, -1, 0)).t == pytest.approx(100 - 42)


def test_pictures_are_those_of_the_program(tracer, tmp_path):
    program("render", SITE, "-o", tmp_path / "a.npy", "--size", "20x10", "--samples", 2, "--time", "14:15", "--ground")
    values = tracer.render(size=(20, 10), samples=2, time=14.25, ground=True)
    assert np.array_equal(values, np.load(tmp_path / "a.npy"))
    picture = tracer.picture(size=(20, 10), samples=1, transparent=True)
    assert picture.shape == (10, 20, 4) and picture[0, 0, 3] == 0 and picture[5, 10, 3] == 255


def test_a_scene_files_kernel_draws_as_in_the_program(tmp_path):
    (tmp_path / "flat.cl").write_text(
        "kernel void flat(global float4* image, float red /* 1, from 0 to 4 */) {"
        "    image[get_global_id(1) * 8 + get_global_id(0)] = (float4)(WATCH(red), get_local_size(0), 0, 1); }"
    )
    scene = tmp_path / "flat.toml"
    scene.write_text("kernel = { file = 'flat.cl', values.red = 3 }\nlaunch.flat.work_group = '4x2'\n[[sphere]]")
    tracer = gnomon.Tracer(gnomon.load(scene))
    assert np.array_equal(tracer.render(size=(8, 8)), np.broadcast_to([3, 4, 0], (8, 8, 3)))
    assert tracer.render(size=(8, 8), work_group="8x8")[0, 0, 1] == 8
    assert tracer.probe((1, 2), size=(8, 8)) == program("probe", scene, "--size", "8x8", "--pixel", "1,2")


def test_a_tracers_edits_last_and_lie_under_those_of_a_call():
    tracer = gnomon.Tracer(gnomon.load(SITE, hide="Tower"))
    tracer.show("Tower")
    tracer.move("Tower", (0, 5, 0))
    assert tracer.render("depth", hide="Tower", **ABOVE)[9, 6] == pytest.approx(100)
    assert tracer.render("depth", **ABOVE)[9, 6] == pytest.approx(100 - 47)


def test_a_picture_and_its_crops_show_in_a_notebook(tracer):
    picture = tracer.picture(size=(20, 10), samples=1, transparent=True)
    for shown in (picture, picture[2:, ::-2]):
        png = shown._repr_png_()
        assert png.startswith(b"\x89PNG") and struct.unpack(">II", png[16:24]) == shown.shape[1::-1]
        first_row = zlib.decompress(png[png.index(b"IDAT") + 4 :])
        assert first_row[1:5] == shown[0, 0].tobytes()  # no filter changes the first pixel
    assert picture[..., 0]._repr_png_() is None
    assert type(picture / 255) is np.ndarray and type(picture.max()) is np.uint8


def test_the_probe_and_the_devices_are_those_of_the_program(tracer):
    ours, expected = tracer.probe((640, 340)), program("probe", SITE, "--pixel", "640,340")
    for answer in (ours, expected):  # no two trees are quite alike
        del answer["ray"]["visits"], answer["lights"][0]["ray"]["visits"]
    assert ours == expected
    assert [each["name"] for each in gnomon.devices() if each["default"]] == [tracer.device]


def test_a_datetime_keeps_its_time_and_its_clock(tracer):
    moment = datetime.datetime(2026, 3, 1, 16, 30, tzinfo=datetime.timezone(datetime.timedelta(hours=5.5)))
    for options in ({"date": moment}, {"time": moment}, {"date": np.datetime64("2026-03-01", "ns"), "time": moment}):
        place = tracer.probe((0, 0), **options)["place"]
        assert (place["date"], place["time"], place["utc_offset"]) == ("2026-03-01", "16:30", 5.5)


def test_a_study_of_points_keeps_their_shape(tracer):
    points = np.zeros((2, 3, 3)) + (0, 50, 0)
    study = tracer.sun(points, [(0, 1, 0), (1, 0, 0), (0, -1, 0)], place=(0, 0), date=datetime.date(2026, 3, 20))
    np.testing.assert_allclose(study.hours, [[12, 6, 0]] * 2, atol=0.03)
    np.testing.assert_allclose(study.sky, [[1, 0.5, 0]] * 2, atol=0.003)
    assert np.array_equal(study.position, points)


def test_a_study_of_a_grid_is_that_of_the_program(tracer):
    study = tracer.sun(on="Garden", grid=8, without=["Tower"], first_day="20 Dec", last_day="22 Dec")
    expected = program("sun", SITE, "--on=Garden", "--grid=8", "--without=Tower", "--from=20 Dec", "--to=22 Dec")
    assert study.summary["objects"] == expected["objects"]
    assert set(study.name) == {"Garden"}
    mean = np.average(study["hours_difference"], weights=study.area)
    assert mean == pytest.approx(expected["all"]["hours_difference"]) and mean < 0


def test_arrays_that_stand_on_z_are_not_studied_until_up_is_given():
    square, faces = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]]), [[0, 1, 2], [0, 2, 3]]
    scene = gnomon.Scene()
    scene.add_mesh(20 * square, faces, name="part")
    scene.add_mesh(2 * square + (0, 0, 5), faces, name="part")
    tracer = gnomon.Tracer(scene)
    with pytest.raises(ValueError, match="lie on its side"):
        tracer.sun(place=(0, 0), grid=5)
    with pytest.raises(ValueError, match="lie on its side"):
        tracer.render(view="sky", size=(2, 2))
    with pytest.raises(ValueError, match="lie on its side"):
        tracer.probe((0, 0), place=(0, 0))
    assert set(tracer.sun(place=(0, 0), grid=5, up=(0, 0, 1)).name) == {"part#1", "part#2"}


def test_a_study_without_what_is_hidden_is_refused():
    with pytest.raises(ValueError, match='"Tower" is hidden already'):
        gnomon.Tracer(gnomon.load(SITE)).sun(without="Tower", hide="Tower")


def test_errors_name_the_argument_or_the_file(tracer, tmp_path):
    with pytest.raises(ValueError, match="no option sun_angel here. Did you mean sun_angle"):
        tracer.render(sun_angel=3)
    with pytest.raises(ValueError, match="^eye: "):
        tracer.render(eye=(0, np.nan, 0))
    with pytest.raises(ValueError, match="^pixel: "):
        tracer.probe((50, 0), size=(10, 10))
    with pytest.raises(ValueError, match="first_day and last_day"):
        tracer.sun(first_day="1 Jan")
    for nothing in ([], (), set(), np.array([], str)):
        with pytest.raises(ValueError, match="on names no object"):
            tracer.sun(on=nothing)
    with pytest.raises(ValueError, match=r"normals\[1\]"):
        tracer.sun((0, 0, 0), [(0, 1, 0), (0, 0, 0)])
    with pytest.raises(gnomon.Error, match="gone.glb"):
        gnomon.load(tmp_path / "gone.glb")
    with pytest.raises(gnomon.Error, match="no such card"):
        gnomon.Tracer(tracer.scene, device="no such card")
