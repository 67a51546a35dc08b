# One file of ITK's GDCM needs iconv, which MinGW lacks. It does without on OpenBSD, and nothing here calls it.
cmake_language(DEFER CALL set_source_files_properties ${GDCM_SOURCE_DIR}/Utilities/gdcmext/mec_mr3_io.c
  TARGET_DIRECTORY gdcmMSFF PROPERTIES COMPILE_DEFINITIONS __OpenBSD__)
