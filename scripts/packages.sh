# Installs missing Debian packages. Elsewhere, CMake names whatever it cannot find.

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

need_build_packages() {
  local packages=(g++ cmake ninja-build libhwy-dev liblemon-dev libxxhash-dev libfccp-dev libcli11-dev
    libutf8proc-dev nlohmann-json3-dev libgtest-dev)
  [[ -n ${ITK_DIR:-} ]] || packages+=(libinsighttoolkit5-dev)
  need_packages "${packages[@]}"
}
