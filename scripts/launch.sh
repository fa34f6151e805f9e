# shellcheck shell=bash
# How a built Cairn is started. Shared by the launcher and the build, which trains the class archive.

# is_stale ROOT: whether a checkout has no build, or sources newer than it.
is_stale() {
  local current=$1/target/app/current
  [[ ! -s $current || -n $(find "$1/src/main" "$1/pom.xml" "$1/scripts/launch.sh" -newer "$current" -print -quit) ]]
}

# jvm_options APP: sets the array `options`.
jvm_options() {
  options=(
    # A JVM prints its warnings on standard output, where they would corrupt MCP.
    -Xlog:disable -Xlog:all=warning:stderr '-Xlog:cds*=off:stderr' -XX:+DisplayVMOutputToStderr
    # Every conversation starts a process, so a quick start and a small heap beat peak speed.
    -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xms16m -Xmn8m -Xshare:auto
    -XX:MinHeapFreeRatio=10 -XX:MaxHeapFreeRatio=30 -XX:ReservedCodeCacheSize=48m
    -Dfile.encoding=UTF-8 "-Dcairn.unpacked=$1/unpacked"
    "-Dorg.sqlite.lib.path=$1/unpacked" "-Donnxruntime.native.path=$1/unpacked"
  )
}

# launch JAVA APP ARGUMENT...: replaces this shell with Cairn.
launch() {
  local java=$1 app=$2 terminals='' options extra
  shift 2
  jvm_options "$app"
  [[ -t 0 ]] && terminals+='0'
  [[ -t 1 ]] && terminals+='1'
  [[ -t 2 ]] && terminals+='2'
  # Java reads arguments and file names in the locale's encoding, and clients often pass no locale.
  case $OSTYPE:${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in
    darwin*) ;;
    *:*[Uu][Tt][Ff]*) [[ -d /usr/lib/locale/C.utf8 || -d /usr/lib/locale/C.UTF-8 ]] && export LC_ALL=C.UTF-8 ;;
    *) export LC_ALL=C.UTF-8 ;;
  esac
  # The C library otherwise keeps a pool of memory for each thread.
  export MALLOC_ARENA_MAX=${MALLOC_ARENA_MAX:-2}
  read -ra extra <<<"${CAIRN_JAVA_OPTS:-}"
  exec "$java" "${options[@]}" "-XX:SharedArchiveFile=$app/cairn.jsa" "-Dcairn.terminals=$terminals" \
    ${extra[@]+"${extra[@]}"} -jar "$app/cairn.jar" "$@"
}
