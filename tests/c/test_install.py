"""What `make install` gives, used in each of the ways that the manual offers."""

import re
import shutil
import subprocess

import pytest
from header import FUNCTIONS, ROOT

EXAMPLE = ROOT / "examples/c/play.c"
CMAKE_PROJECT = """
cmake_minimum_required(VERSION 3.16)
project(user C CXX)
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -Werror -pedantic)

find_package(stalemaze 99 QUIET)
if(stalemaze_FOUND)
  message(FATAL_ERROR "a version from the future was found")
endif()
find_package(stalemaze 0.1 REQUIRED)
find_package(stalemaze REQUIRED)

foreach(language c cpp)
  add_library(${language} OBJECT user.${language})
  target_link_libraries(${language} stalemaze::static)
  foreach(library stalemaze static)
    add_executable(${language}-${library} $<TARGET_OBJECTS:${language}>)
    target_link_libraries(${language}-${library} stalemaze::${library})
  endforeach()
endforeach()
"""
USERS = {
    "c": """#include <stalemaze.h>
#include <stdio.h>
int main(void) {
    smz_position *position;
    return smz_deal(SMZ_TRAILS, "9", 1, &position) == SMZ_OK || puts(smz_last_error()) < 0;
}
""",
    "cpp": """#include <stalemaze.hpp>
#include <cstdio>
int main() {
    try { stalemaze::trails("9", 1); }
    catch (const stalemaze::Error &error) { std::puts(error.what()); }
}
""",
}
OTHER_RUST_LIBRARY = """#[no_mangle]
pub extern "C" fn other() -> bool {
    std::panic::catch_unwind(|| panic!("its own panic hook")).is_err()
}
"""
HOST = """#include <stalemaze.h>
bool other(void);
int main(void) {
    smz_move move;
    return smz_move_parse("a1", &move) != SMZ_OK || !other();
}
"""


def needed_libraries(kit, program):
    return re.findall(r"NEEDED.*\[(.*)\]", kit.run("readelf", "-d", program))


def check_user(kit, program, shared):
    assert ("libstalemaze.so.0" in needed_libraries(kit, program)) == shared
    assert "unknown Trails variant" in kit.run(program)


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize("language", USERS)
def test_pkg_config(kit, tmp_path, language, shared):
    source = tmp_path / f"user.{language}"
    source.write_text(USERS[language])
    check_user(kit, kit.build(source, tmp_path, *([] if shared else ["stalemaze-static"])), shared)


def test_cmake_with_a_prefix_that_was_moved(kit, tmp_path):
    kit.need("cmake")
    kit.install("PREFIX=/opt/nowhere", f"DESTDIR={tmp_path / 'staged'}")
    prefix = shutil.move(tmp_path / "staged/opt/nowhere", tmp_path / "moved")
    (tmp_path / "CMakeLists.txt").write_text(CMAKE_PROJECT)
    for language, source in USERS.items():
        (tmp_path / f"user.{language}").write_text(source)
    kit.run("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    kit.run("cmake", "--build", "build", cwd=tmp_path)
    for language in USERS:
        check_user(kit, tmp_path / f"build/{language}-stalemaze", shared=True)
        check_user(kit, tmp_path / f"build/{language}-static", shared=False)


def test_the_tarball_works_where_it_is_unpacked(kit, tmp_path):
    kit.need("pkg-config")
    kit.run("make", "-C", ROOT, "dist", f"DIST={tmp_path}", timeout=None)
    kit.run("tar", "xzf", "stalemaze-c.tar.gz", cwd=tmp_path)
    unpacked = type(kit)(tmp_path / "stalemaze")
    (tmp_path / "user.c").write_text(USERS["c"])
    check_user(kit, unpacked.build(tmp_path / "user.c", tmp_path), shared=True)
    check_user(kit, unpacked.build(tmp_path / "user.c", tmp_path, "stalemaze-static"), shared=False)
    assert "ugiok" in kit.run(unpacked.prefix / "bin/stalemaze-ugi", input="ugi\nquit\n")
    for name in ("LICENSE-APACHE", "LICENSE-MIT", "THIRD-PARTY-NOTICES"):
        shipped = unpacked.prefix / "share/doc/stalemaze" / name
        assert shipped.read_bytes() == (ROOT / name).read_bytes()


def test_on_macos_cmake_is_told_the_install_name(kit, tmp_path):
    """The installer alone, on empty files, with a `uname` that says Darwin."""
    for name in ("libstalemaze.a", "libstalemaze.dylib", "stalemaze-ugi"):
        (tmp_path / name).touch()
    (tmp_path / "uname").write_text("#!/bin/sh\necho Darwin\n")
    (tmp_path / "uname").chmod(0o755)
    env = {"PATH": f"{tmp_path}:{kit.environment['PATH']}", "PREFIX": tmp_path / "prefix"}
    kit.run("sh", "ffi/install/install.sh", tmp_path, cwd=ROOT, env=env)
    config = (tmp_path / "prefix/lib/cmake/stalemaze/stalemaze-config.cmake").read_text()
    assert 'IMPORTED_SONAME "@rpath/libstalemaze.0.dylib"' in config


def test_the_example_is_short_and_plays_both_games(kit, tmp_path):
    assert len(EXAMPLE.read_text().splitlines()) < 60
    printed = kit.run(kit.build(EXAMPLE, tmp_path, "stalemaze-static"), silent=True)
    assert re.findall(r'\[Start "(\w+)', printed) == ["trails", "cardmaze"]
    assert printed.count("[Result ") == 2 and '[Result "*"]' not in printed


@pytest.mark.parametrize(("library", "flag"), [("so", "--dynamic"), ("a", "--extern-only")])
def test_the_exported_symbols_are_the_headers(kit, library, flag):
    listing = kit.run("nm", flag, "--defined-only", kit.lib / f"libstalemaze.{library}")
    exported = re.findall(r"^[0-9a-f]+ \w (\S+)$", listing, re.M)
    assert sorted(exported) == sorted(function.name for function in FUNCTIONS)


def test_the_static_library_links_beside_another_in_rust(kit, tmp_path):
    (tmp_path / "other.rs").write_text(OTHER_RUST_LIBRARY)
    (tmp_path / "host.c").write_text(HOST)
    kit.run("rustc", "--crate-type=staticlib", "other.rs", cwd=tmp_path)
    libraries = [kit.lib / "libstalemaze.a", "libother.a", "-lpthread", "-lm", "-ldl"]
    kit.run("cc", "host.c", f"-I{kit.prefix}/include", *libraries, "-o", "host", cwd=tmp_path)
    done = subprocess.run([tmp_path / "host"], capture_output=True, text=True)
    assert done.returncode == 0 and "its own panic hook" in done.stderr


def test_the_cpp_header_reaches_every_function():
    wrapper = (ROOT / "include/stalemaze.hpp").read_text()
    unused = {f.name for f in FUNCTIONS if not re.search(rf"\b{f.name}\b", wrapper)}
    # Positions are immutable there, and the rest need no wrapper.
    assert unused == {
        *("smz_position_apply", "smz_position_clone", "smz_deal"),
        *("smz_version", "smz_version_number", "smz_status_name"),
    }


def test_nothing_needs_python(kit):
    assert not any("python" in name for name in needed_libraries(kit, kit.lib / "libstalemaze.so"))
    assert not re.search(r" _?Py", kit.run("nm", "--undefined-only", kit.lib / "libstalemaze.a"))


def test_one_version_everywhere(kit):
    kit.need("pkg-config")
    parts = re.findall(r"#define SMZ_VERSION_\w+ (\d+)", (ROOT / "include/stalemaze.h").read_text())
    version = ".".join(parts)
    assert kit.run("pkg-config", "--modversion", "stalemaze").strip() == version
    assert (kit.lib / "libstalemaze.so").resolve().name == f"libstalemaze.so.{version}"
