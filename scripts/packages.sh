# Installs what a job lacks. Without apt, CMake names whatever it cannot find.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/itk-lot
tools=$cache/wrapping-tools
jobs=$(getconf _NPROCESSORS_ONLN)

need_packages() {
  command -v apt-get > /dev/null || return 0
  local package missing=() sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}

need_libraries() {
  need_packages g++ ninja-build libhwy-dev liblemon-dev libxxhash-dev tao-pegtl-dev libutf8proc-dev \
    libkainjow-mustache-dev libcli11-dev nlohmann-json3-dev "$@"
}

# need_environment FOLDER PIP_ARGUMENT...
need_environment() {
  if [[ ! -x $1/bin/pip ]]; then
    python3 -c 'import ensurepip' 2> /dev/null || need_packages python3-venv
    python3 -m venv "$1"
  fi
  "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}

# Later versions of SWIG make wrappers that crash or do not compile, and ITK 5.4 needs a newer CMake than Debian 12's.
need_wrapping_tools() {
  need_libraries castxml libtbb-dev python3-dev
  need_environment "$tools" swig==4.3.1 'cmake>=3.28,<4'
  export PATH=$tools/bin:$PATH
}
