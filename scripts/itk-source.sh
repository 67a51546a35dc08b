#!/usr/bin/env bash
# Prints the path of an ITK 5.4 build tree that can wrap this module for Python, building it on first use.
#
# It is static and has no FFTW, so what links it can be handed out. Of ITK's own wrappers, which take hours, only the
# type descriptions are made. Set ITK_SOURCE to use a source tree of your own, or ITK_BUILD a finished build tree.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

if [[ -n ${ITK_BUILD:-} ]]; then
  echo "$ITK_BUILD"
  exit
fi

modules=(Common Mesh TBB Metricsv4 Optimizersv4 IO{BMP,BioRad,Bruker,GDCM,GE,GIPL,HDF5,JPEG,JPEG2000,LSM,MINC,MRC}
  IO{Meta,NIFTI,NRRD,PNG,Siemens,Stimulate,TIFF,VTK})
source_tree=${ITK_SOURCE:-$cache/itk-source}
build_tree=$cache/itk-build

# From Debian 13's source package, through the mirror that this machine already uses.
fetch_source() {
  local work mirror options
  need_packages debian-archive-keyring xz-utils
  work=$(mktemp -d)
  mkdir -p "$work/lists/partial" "$work/tree"
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
  if [[ -z $mirror ]]; then
    echo "This is not Debian: set ITK_SOURCE to a source tree of ITK 5.4." >&2
    exit 1
  fi
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" > "$work/sources.list"
  options=(-qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$work/lists"
    -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)")
  (cd "$work" && apt-get "${options[@]}" update && apt-get "${options[@]}" source --download-only insighttoolkit5)
  tar -xf "$work"/insighttoolkit5_*.orig.tar.xz -C "$work/tree" --strip-components=1 --exclude=.ExternalData
  mv "$work/tree" "$source_tree"
  rm -rf "$work"
}

build_itk() {
  local libraries flags=("${modules[@]/#/-DModule_ITK}")
  cmake -S "$source_tree" -B "$build_tree" -G Ninja --log-level=WARNING -Wno-dev -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG -w' -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG -w' \
    -DBUILD_TESTING=OFF -DBUILD_SHARED_LIBS=OFF -DITK_FORBID_DOWNLOADS=ON \
    -DITK_BUILD_DEFAULT_MODULES=OFF -DITKGroup_Core=OFF "${flags[@]/%/=ON}" \
    -DITK_WRAP_PYTHON=ON -DITK_WRAP_DOC=OFF -DITK_WRAP_IMAGE_DIMS='2;3' -DITK_WRAP_double=ON \
    -DITK_USE_SYSTEM_SWIG=ON -DITK_USE_SYSTEM_CASTXML=ON -DPython3_EXECUTABLE="$tools/bin/python"
  mapfile -t libraries < <(ninja -C "$build_tree" -t targets all | sed -n 's/^\(lib\/lib[^ ]*\.a\): .*/\1/p')
  ninja -C "$build_tree" -j "$jobs" ITKCommonSwig ITKPyBaseSwig "${libraries[@]}"
}

{
  need_wrapping_tools
  if [[ ! -f $build_tree/finished ]]; then
    echo "Building ITK 5.4 in $build_tree. This happens once, and takes about a quarter of an hour on two cores."
    [[ -d $source_tree ]] || fetch_source
    build_itk
    touch "$build_tree/finished"
  fi
} >&2
echo "$build_tree"
