# shellcheck shell=bash
# How a built Cairn is started. Shared by every launcher and by the build, which trains the class archive.

AGENT_HEAP=-XX:ErgoHeapSizeLimit=2000m

# is_stale ROOT: whether a checkout has no build, or sources newer than it.
is_stale() {
  local current=$1/target/app/current
  [[ ! -s $current || -n $(find "$1/src/main" "$1/pom.xml" "$1"/scripts/{build,launch.sh,handoff.sh} -newer "$current" -print -quit) ]]
}

# jvm_options APP [COMMAND]: sets the array `options`.
jvm_options() {
  options=(
    # A JVM prints its warnings on standard output, where they would corrupt MCP.
    -Xlog:disable -Xlog:all=warning:stderr '-Xlog:cds*=off:stderr' -XX:+DisplayVMOutputToStderr
    # Every conversation starts a process, so a quick start and a small heap beat peak speed.
    -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xshare:auto -XX:ReservedCodeCacheSize=48m
    # This spares a search of the jar for a logging library.
    -Dslf4j.provider=org.slf4j.nop.NOPServiceProvider -Dslf4j.internal.verbosity=ERROR
    -Dfile.encoding=UTF-8 "-Dcairn.app=$1" "-Dcairn.unpacked=$1/unpacked"
    "-Dorg.sqlite.lib.path=$1/unpacked" "-Donnxruntime.native.path=$1/unpacked"
  )
  if [[ ${2:-} == mcp || ${2:-} == hook ]]; then
    # Only G1 can start with room to spare and later shrink below that. One thread does for such a heap.
    options+=(-XX:+UseG1GC -XX:ParallelGCThreads=1 -XX:ConcGCThreads=1 -XX:G1HeapRegionSize=1m)
    options+=(-XX:InitialHeapSize=48m -XX:MinHeapSize=8m -Xmn24m -XX:MinHeapFreeRatio=5 -XX:MaxHeapFreeRatio=10)
    # A heap that is placed as it was for the archive lets processes share the archive's objects.
    options+=("$AGENT_HEAP" -XX:GCTimeRatio=3 -XX:StringTableSize=8192 -Dcairn.model.shared=true)
  else
    # The young generation has room for a start, and grows with the rest.
    options+=(-XX:+UseSerialGC -Xms12m -XX:NewSize=8m -XX:MaxNewSize=64m -XX:-ShrinkHeapInSteps)
    options+=(-XX:MinHeapFreeRatio=10 -XX:MaxHeapFreeRatio=30)
  fi
}

# dump_classes JAVA APP: makes the class-data archives, which more than halve start-up. Each takes an old
# file's place in one step, since running processes have that mapped.
dump_classes() {
  # From Java 24 on, this one is an ahead-of-time cache. The JVM then loads all its classes at every
  # start, which pays only because it has no others than those of `mcp` and `hook`.
  dump_archive "$1" "$2" agent-classes.txt cairn.jsa.agent "$AGENT_HEAP" -XX:+IgnoreUnrecognizedVMOptions -XX:+AOTClassLinking &
  dump_archive "$1" "$2" classes.txt cairn.jsa && wait "$!"
}

# dump_archive JAVA APP CLASS_LIST ARCHIVE OPTION...
dump_archive() {
  "$1" -Xshare:dump -XX:+UseG1GC -Xlog:disable "${@:5}" "-XX:SharedClassListFile=$2/$3" "-XX:SharedArchiveFile=$2/$4.$$" \
    -cp "$2/cairn.jar" </dev/null >/dev/null 2>&1 && command -p mv -f "$2/$4.$$" "$2/$4" && return
  command -p rm -f "$2/$4.$$"
  return 1
}

# classes_are_spoilt JAVA APP: whether the archives must and can be made again. They suit one JVM, and a
# jar of one path and date, so a copy, a move or an upgrade of Java spoils them. Sets `stamp`.
classes_are_spoilt() {
  local release='' made_for=''
  [[ -r ${1%/bin/java}/release ]] && read -r -d '' release <"${1%/bin/java}/release"
  [[ -r $2/cairn.jsa.for ]] && read -r -d '' made_for <"$2/cairn.jsa.for"
  stamp="$1 $2 $release."
  [[ -w $2 && ($made_for != "$stamp" || $2/cairn.jar -nt $2/cairn.jsa.for) ]]
}

# renew_classes JAVA APP: stamps even a failure, which would otherwise delay every start.
renew_classes() {
  dump_classes "$1" "$2"
  echo "$stamp" >"$2/cairn.jsa.for"
}

# launch JAVA APP ARGUMENT...: replaces this shell with Cairn.
launch() {
  local java=$1 app=$2 archive=cairn.jsa pools=2 terminals='' options extra
  shift 2
  jvm_options "$app" "${1:-}"
  if [[ ${1:-} == mcp || ${1:-} == hook ]]; then
    archive=cairn.jsa.agent
    pools=1
    if [[ $OSTYPE == linux-gnu* ]]; then
      # Where cores are few, the compiler yields to the first answer. The JVM would warn that it may
      # not raise a priority, and it raises none here.
      options+=(-XX:ThreadPriorityPolicy=1 -XX:CompilerThreadPriority=15 -XX:JavaPriority{9,10}_To_OSPriority=0 -XX:-PrintWarnings)
      # Freed native memory goes back to the system. Java knows this option from 17.0.9 on.
      [[ $1 == mcp ]] && options+=(-XX:+IgnoreUnrecognizedVMOptions -XX:TrimNativeHeapInterval=5000)
    fi
  elif [[ ${1:-} == serve ]]; then
    # A server runs for long and for many, so there throughput wins.
    options+=(-Xms256m -XX:NewSize=128m -XX:MaxNewSize=128m -XX:ReservedCodeCacheSize=160m -Dcairn.model.threads=1)
    # Most of its work is in native code, so the optimising compiler pays only on a core to spare.
    (($(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1) >= 4)) && options+=(-XX:TieredStopAtLevel=4)
  fi
  # Moving the class archive to a random address copies every page of it, which is worth
  # that only for what listens on a port.
  [[ ${1:-} == serve || ${1:-} == ui ]] || options+=(-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0)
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
  export MALLOC_ARENA_MAX=${MALLOC_ARENA_MAX:-$pools}
  # Clients run their first hooks as they start the server. With its pipe open already, those wait
  # for this JVM, and do not each start one beside it.
  if [[ -n ${own_channel:-} ]] && { [[ -p $own_channel ]] || mkfifo -m 600 "$own_channel" 2>/dev/null; }; then
    exec 9<>"$own_channel"
  fi
  read -ra extra <<<"${CAIRN_JAVA_OPTS:-}"
  exec "$java" "${options[@]}" "-XX:SharedArchiveFile=$app/$archive" "-Dcairn.terminals=$terminals" \
    ${extra[@]+"${extra[@]}"} -jar "$app/cairn.jar" "$@"
}

# start APP JAVA ARGUMENT...: runs a package or an installed copy. Without a runtime of its own, it
# takes JAVA if that is still there, and else the user's.
start() {
  local app=$1 known=$2 java stamp
  shift 2
  # shellcheck source=scripts/handoff.sh
  source "$app/handoff.sh"
  handoff "$@"
  for java in "$app/runtime/bin/java" "$known" "${JAVA_HOME:-}/bin/java" ''; do
    [[ -x $java ]] && break
  done
  if [[ -z $java ]] && ! java=$(command -v java); then
    # A hook that fails would hold up the agent.
    [[ ${1:-} == hook ]] && exit 0
    echo "cairn: no java found. Install Java 17 or later, or a package of Cairn, which brings its own." >&2
    exit 1
  fi
  # A hook has no time for it, and setup makes the archive of the copy that it installs.
  if [[ ${1:-} != hook && ${1:-} != setup ]] && classes_are_spoilt "$java" "$app"; then
    if [[ ${1:-} == mcp ]]; then
      # A client gives a server only seconds to answer.
      (renew_classes "$java" "$app" </dev/null >/dev/null 2>&1 &)
    else
      renew_classes "$java" "$app" 2>/dev/null
    fi
  fi
  launch "$java" "$app" "$@"
}

# rehearse JAVA APP: lists the classes of the everyday paths, and proves that APP runs on that JVM.
rehearse() (
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  jvm_options "$2"
  cd "$scratch" &&
    "$1" "${options[@]}" --enable-native-access=ALL-UNNAMED "-XX:DumpLoadedClassList=$2/classes.txt" \
      -cp "$2/cairn.jar" dev.cairn.Rehearsal "$scratch" >/dev/null &&
    "$1" "${options[@]}" --enable-native-access=ALL-UNNAMED -XX:DumpLoadedClassList=agent.txt \
      -cp "$2/cairn.jar" dev.cairn.Rehearsal "$scratch" agent >/dev/null &&
    # No answer waits for Git.
    grep -v -e jgit -e store/history/ agent.txt >"$2/agent-classes.txt"
)
