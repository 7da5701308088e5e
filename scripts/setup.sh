# shellcheck shell=bash
# Shared by the scripts beside it: move to the project's root, and install what it needs.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_install() {
  command -v apt-get >/dev/null &&
    as_root apt-get update -qq &&
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# The embedded model needs it, and the smallest Debian and Ubuntu systems come without.
lacks_openmp() {
  command -v apt-get >/dev/null && ! compgen -G "/usr/lib/*/libgomp.so.1" >/dev/null
}

refuse() {
  echo "$1" >&2
  exit 1
}

# Says what to do where the locked packages cannot be installed, and else which Pythons they fit.
check_platform() {
  pythons=">=3.11,<3.15"
  case "$(uname -s) $(uname -m)" in
    MINGW* | MSYS* | CYGWIN*) refuse "StratL does not run on Windows itself. Use WSL (wsl --install) or Docker." ;;
    "Darwin arm64") is_at_least 14 "$(sw_vers -productVersion)" || refuse "StratL needs macOS 14 or later on this Mac. Update it, or use Docker." ;;
    "Darwin x86_64")
      is_at_least 13 "$(sw_vers -productVersion)" || refuse "StratL needs macOS 13 or later on this Mac. Update it, or use Docker."
      # quickjs-ng has no wheel for it, and onnxruntime none for Python 3.14.
      xcode-select -p >/dev/null 2>&1 || refuse "An Intel Mac needs Apple's compiler. Run xcode-select --install, and then this again."
      pythons=">=3.11,<3.14"
      ;;
    "Linux x86_64" | "Linux aarch64")
      is_at_least 2.28 "$(getconf GNU_LIBC_VERSION 2>/dev/null | cut -d " " -f 2)" ||
        refuse "StratL needs a Linux with glibc 2.28 or later, such as Debian or Ubuntu. On this one, use Docker."
      ;;
    *) refuse "StratL does not run on $(uname -s) $(uname -m). Use macOS, or 64-bit Linux on x86 or ARM." ;;
  esac
}

is_at_least() {
  [ "$(printf '%s\n' "$1" "$2" | sort -t . -k 1,1n -k 2,2n | sed -n 1p)" = "$1" ]
}

find_uv() {
  uv --version >/dev/null 2>&1 && return
  PATH="$PWD/.tools/bin:$PATH"
  uv --version >/dev/null 2>&1 && return
  echo "Fetching uv into .tools. This happens once." >&2
  # Debian's Python may come without venv, or without pip, or without both.
  { python3 -m venv .tools && .tools/bin/python -m pip install --quiet uv; } >&2 ||
    python3 -m pip install --quiet --upgrade --target .tools uv >&2 ||
    python3 -c 'import sys, urllib.request as r; sys.stdout.buffer.write(r.urlopen("https://astral.sh/uv/install.sh").read())' |
    UV_UNMANAGED_INSTALL="$PWD/.tools/bin" sh >&2 || true
  hash -r
  uv --version >/dev/null 2>&1 && return
  refuse "Could not fetch uv. Install it (https://docs.astral.sh/uv/), and run this again."
}

# Takes options for `uv sync`. Does nothing if this lock file was installed that way before.
install_packages() {
  local stamp
  stamp="$PWD $* $(cat pyproject.toml uv.lock | cksum)"
  if [ -x .venv/bin/stratl ] && grep -qxF -- "$stamp" .venv/installed 2>/dev/null; then return; fi
  check_platform
  find_uv
  uv python find "cpython$pythons" >/dev/null 2>&1 || uv python install --no-bin "cpython$pythons" >&2 ||
    refuse "No Python here fits StratL ($pythons), and none could be fetched. Install Python 3.13, and run this again."
  UV_PROJECT_ENVIRONMENT=.venv uv sync --frozen --inexact --python "cpython$pythons" "$@"
  echo "$stamp" >.venv/installed
}

has() {
  .venv/bin/python -m tests.support.programs "$1" >/dev/null 2>&1
}

install_postgres() {
  has postgres && return
  echo "Installing Postgres." >&2
  apt_install postgresql >&2 || brew install postgresql@17 >&2
}
