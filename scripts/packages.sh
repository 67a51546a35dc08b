# Installs what a job lacks: with apt where that is possible, and otherwise from conda-forge into the user's cache.
# LOT_PACKAGES=apt, conda or none makes that choice by hand.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/itk-lot
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

fail() {
  echo "$*" >&2
  exit 1
}

has_apt() {
  [[ ${LOT_PACKAGES:-apt} == apt ]] && command -v apt-get > /dev/null
}

# Trying sudo to find out would be reported to a cluster's administrators, so this goes by the user's groups.
may_use_apt() {
  has_apt || return
  ((EUID == 0)) || [[ ${LOT_PACKAGES:-} == apt ]] ||
    { command -v sudo > /dev/null && [[ " $(id -Gn) " =~ \ (sudo|admin|wheel)\  ]]; }
}

apt_as_root() {
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@")
  ((EUID == 0)) || command=(sudo "${command[@]}")
  "${command[@]}" >&2
}

list_missing() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null) == installed ]] || echo "$package"
  done
}

need_packages() {
  has_apt || return 0
  local missing
  read -ra missing <<< "$(list_missing "$@" | xargs)"
  ((${#missing[@]})) || return 0
  if may_use_apt; then
    echo "Installing ${missing[*]}" >&2
    apt_as_root update
    apt_as_root install -y --no-install-recommends "${missing[@]}"
  else
    echo "Going on without ${missing[*]}, which only root can install." >&2
  fi
}

find_conda() {
  [[ ${LOT_PACKAGES:-conda} == conda ]] || return
  type -P micromamba || type -P mamba || type -P conda || type -P "${MAMBA_EXE:-${CONDA_EXE:-}}"
}

# use_conda FILE NAME makes the file's environment, unless it is up to date, and activates it.
use_conda() {
  local script prefix=$cache/$2
  if [[ ! -f $prefix/made-from.yml || $(< "$1") != $(< "$prefix/made-from.yml") ]]; then
    echo "Installing what $1 lists in $prefix" >&2
    rm -rf "$prefix"
    "$(find_conda)" env create --quiet --yes --prefix "$prefix" --file "$1" >&2
    cp "$1" "$prefix/made-from.yml"
  fi
  unset CC CXX
  export CONDA_PREFIX=$prefix PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix
  # These scripts read variables that are not set.
  set +u
  for script in "$prefix"/etc/conda/activate.d/*.sh; do
    [[ ! -f $script ]] || source "$script"
  done
  set -u
}

is_at_least() {
  printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet
}

has_compiler_and_cmake() {
  is_at_least "$("${CXX:-c++}" -dumpversion 2> /dev/null)" 16 &&
    is_at_least "$(cmake --version 2> /dev/null | awk '{ print $3; exit }')" 4.4
}

# On macOS, the compiler is Xcode's.
use_conda_libraries() {
  local file=environment.yml
  if [[ $(uname) == Darwin ]]; then
    file=$cache/macos.yml
    mkdir -p "$cache"
    grep -v gxx environment.yml > "$file"
  fi
  use_conda "$file" conda
}

# ITK, unless ITK_DIR names one, and the other libraries. CMake fetches any of those that it misses. A machine whose
# compiler or CMake is too old gets everything from conda-forge.
need_libraries() {
  local packages=(ninja-build libcli11-dev libgtest-dev libhwy-dev liblemon-dev libutf8proc-dev libxxhash-dev
    nlohmann-json3-dev)
  [[ -n ${ITK_DIR:-} ]] || packages+=(libinsighttoolkit5-dev)
  if has_apt && has_compiler_and_cmake && { may_use_apt || [[ -z $(list_missing "${packages[@]}") ]]; }; then
    need_packages "${packages[@]}"
  elif [[ -n ${ITK_DIR:-} || ${LOT_PACKAGES:-} == none ]]; then
    return
  elif find_conda > /dev/null; then
    use_conda_libraries
  else
    fail "This needs GCC 16, CMake 4.4 and either apt with root or ITK_DIR; or else micromamba, mamba or conda on the" \
      "PATH. See docs/building.md."
  fi
}

# need_environment FOLDER PIP_ARGUMENT...
need_environment() {
  if [[ ! -x $1/bin/pip ]]; then
    python3 -c 'import ensurepip' 2> /dev/null || need_packages python3-venv
    python3 -m venv "$1"
  fi
  "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}
