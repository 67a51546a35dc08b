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

# A compiler, CMake, ITK unless ITK_DIR names one, and the other libraries. CMake fetches any of those that it misses.
need_libraries() {
  local packages=(g++ cmake ninja-build libcli11-dev libgtest-dev libhwy-dev liblemon-dev libutf8proc-dev libxxhash-dev
    nlohmann-json3-dev)
  [[ -n ${ITK_DIR:-} ]] || packages+=(libinsighttoolkit5-dev)
  if may_use_apt || { has_apt && [[ -z $(list_missing "${packages[@]}") ]]; }; then
    need_packages "${packages[@]}"
  elif [[ -n ${ITK_DIR:-} || ${LOT_PACKAGES:-} == none ]]; then
    return
  elif find_conda > /dev/null; then
    use_conda environment.yml conda
  else
    fail "Without apt and root, this needs micromamba, mamba or conda on the PATH, or else ITK_DIR. See docs/building.md."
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
