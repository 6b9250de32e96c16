# Adds to `target` the .cpp files under some folders, less those that an earlier call took: their
# tests (*_test.cpp) with TESTS, their product code without. They are compiled together as the unit
# `name`, because parsing the libraries' headers takes longer than compiling our code. So names in
# anonymous namespaces must differ within a unit. PLAIN is for code that no run spends its time in,
# which is then optimised less and builds sooner.
function(cairn_add_unit target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "TESTS;PLAIN" "" "")
  list(TRANSFORM arg_UNPARSED_ARGUMENTS REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*.cpp"
       OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${patterns})
  if(arg_TESTS)
    list(FILTER files INCLUDE REGEX "_test\\.cpp$")
  else()
    list(FILTER files EXCLUDE REGEX "_(test|fuzz)\\.cpp$")
  endif()
  list(FILTER files EXCLUDE REGEX "/fixtures/")
  get_property(taken GLOBAL PROPERTY cairn_sources)
  list(REMOVE_ITEM files ${taken})
  set_property(GLOBAL APPEND PROPERTY cairn_sources ${files})

  if(CAIRN_UNITY)
    list(TRANSFORM files REPLACE ".+" "#include \"\\0\"" OUTPUT_VARIABLE lines)
    list(JOIN lines "\n" text)
    set(files "${PROJECT_BINARY_DIR}/units/${name}.cpp")
    file(CONFIGURE OUTPUT "${files}" CONTENT "${text}\n" @ONLY)
  endif()
  target_sources(${target} PRIVATE ${files})
  if(arg_PLAIN)
    set_source_files_properties(${files} PROPERTIES COMPILE_OPTIONS
                                "$<$<CONFIG:Release>:$<IF:$<BOOL:${CAIRN_SANITIZE}>,-O0,-O1>>")
  endif()
endfunction()
