# Writes build_facts.cpp: the compiler and the commit, which reports record.
set(source_commit "unknown")
if(EXISTS "${PROJECT_SOURCE_DIR}/.git")
  execute_process(COMMAND git describe --always --dirty --abbrev=12
                  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" RESULT_VARIABLE git_failed
                  OUTPUT_VARIABLE described OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(NOT git_failed)
    set(source_commit "${described}")
  endif()
endif()
if(EXISTS "${PROJECT_SOURCE_DIR}/.git/logs/HEAD")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS .git/logs/HEAD)
endif()
configure_file(cmake/build_facts.cpp.in build_facts.cpp @ONLY)
