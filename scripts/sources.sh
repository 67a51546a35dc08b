# The sources of ITK and of the pinned libraries. On Debian, source packages stand in for the releases that CMake
# would download. They come through the machine's own mirror, which needs no root, and no other network.

itk_source=${ITK_SOURCE:-$cache/itk-source}

find_mirror() {
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' 2> /dev/null | sed -n 1p || true
}

# unpack_source PACKAGE FOLDER SUITE does nothing if the folder is there, or if this is not Debian.
unpack_source() {
  local work options
  [[ ! -d $2 ]] || return 0
  if [[ -z $(find_mirror) ]] && may_use_apt; then
    apt_as_root update
  fi
  [[ -n $(find_mirror) ]] || return 0
  need_packages debian-archive-keyring xz-utils
  mkdir -p "$(dirname "$2")"
  work=$(mktemp -d "$2.XXXXXX")
  mkdir -p "$work/lists/partial" "$work/tree"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(find_mirror) $3 main" > "$work/sources.list"
  options=(-qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$work/lists"
    -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)")
  (cd "$work" && apt-get "${options[@]}" update && apt-get "${options[@]}" source --download-only --only-source "$1") >&2
  tar -xf "$work/$1"_*.orig.tar.?z -C "$work/tree" --strip-components=1 --exclude=.ExternalData
  mv "$work/tree" "$2"
  rm -rf "$work"
}

# Debian 13's ITK is older than GCC 16 and CMake 4.
need_itk_source() {
  unpack_source insighttoolkit5 "$itk_source" forky
}

# Sets `pinned` to the arguments that make CMake compile the pinned libraries in, whatever the system has.
need_pinned_sources() {
  local entry folder
  pinned=(-DLinearOptimalTransport_USE_SYSTEM_LIBRARIES=OFF)
  for entry in CLI11:cli11 HIGHWAY:highway JSON:nlohmann-json3 LEMON:liblemon UTF8PROC:utf8proc XXHASH:xxhash; do
    folder=$cache/sources/${entry#*:}
    unpack_source "${entry#*:}" "$folder" trixie
    [[ ! -d $folder ]] || pinned+=("-DFETCHCONTENT_SOURCE_DIR_${entry%:*}=$folder")
  done
}
