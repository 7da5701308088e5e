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
  echo "Could not fetch uv. Install it (https://docs.astral.sh/uv/), and run this again." >&2
  exit 1
}

# Takes options for `uv sync`. Does nothing if this lock file was installed that way before.
install_packages() {
  local stamp
  stamp="$PWD $* $(cat pyproject.toml uv.lock | cksum)"
  if [ -x .venv/bin/stratl ] && grep -qxF -- "$stamp" .venv/installed 2>/dev/null; then return; fi
  find_uv
  UV_PROJECT_ENVIRONMENT=.venv uv sync --frozen --inexact "$@"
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
