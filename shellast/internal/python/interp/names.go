package interp

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
)

// These names are understood, though their values are not computed. A name that ends in .* covers a
// module or a class.
var (
	// harmlessImports do nothing when they are imported. What is then called is judged by itself.
	harmlessImports = names(`__future__ argparse ast base64 binascii bisect calendar collections contextlib copy csv dataclasses
		datetime decimal difflib enum errno fcntl fnmatch fractions functools getpass glob hashlib heapq hmac html io
		ipaddress itertools json math operator os pathlib platform pprint random re secrets shlex shutil stat statistics
		string struct subprocess sys tempfile textwrap time tomllib traceback typing unicodedata urllib uuid warnings
		xml yaml zlib zoneinfo`)

	// readOnlyFunctions have no effect, and neither change a collection nor return a part of one.
	readOnlyFunctions = names(`abs ascii bin bool bytes callable chr divmod float format hasattr hash hex id input int isinstance
		issubclass len oct ord pow range repr round str type
		ast.literal_eval ast.parse ast.dump base64.* binascii.* calendar.* collections.Counter datetime.* decimal.* difflib.*
		fnmatch.* fractions.* getpass.getuser glob.glob glob.iglob glob.escape hashlib.* hmac.* html.escape html.unescape
		ipaddress.* json.load json.loads json.JSONDecoder math.* os.access os.cpu_count os.getuid os.geteuid os.getgid os.getlogin
		os.lstat os.path.* os.readlink os.scandir os.stat os.uname os.urandom os.walk os.environ.items os.environ.keys
		os.environ.copy platform.* pprint.* re.* secrets.token_hex secrets.token_urlsafe shlex.split shlex.quote shlex.join
		shutil.which shutil.disk_usage stat.* statistics.* string.* struct.* sys.getsizeof sys.setrecursionlimit
		tempfile.gettempdir textwrap.* time.sleep time.strftime time.strptime time.gmtime
		time.localtime time.mktime time.ctime time.monotonic time.perf_counter tomllib.* traceback.print_exc
		traceback.format_exc unicodedata.* urllib.parse.* uuid.* warnings.warn warnings.filterwarnings
		xml.etree.ElementTree.fromstring yaml.safe_load yaml.safe_load_all yaml.safe_dump yaml.dump zlib.* zoneinfo.*`)

	// pureFunctions have no effect outside the script, but may change or keep their arguments.
	pureFunctions = names(`all any bytearray dict enumerate filter frozenset iter list map max min next object reversed set slice
		sorted sum tuple zip NoneType str.* dict.* list.* set.* int.* bytes.*
		argparse.ArgumentParser bisect.* collections.* copy.* csv.* functools.reduce functools.cmp_to_key heapq.*
		io.StringIO io.BytesIO itertools.* operator.itemgetter random.*`)

	// variables are members of modules that hold plain data.
	variables = names(`sys.version sys.version_info sys.platform sys.path sys.prefix sys.base_prefix sys.maxsize sys.byteorder
		os.name os.pathsep os.curdir os.pardir os.R_OK os.W_OK os.X_OK os.F_OK os.SEEK_SET os.SEEK_END math.pi math.e math.inf
		math.nan string.ascii_letters string.ascii_lowercase string.ascii_uppercase string.digits string.punctuation
		fcntl.LOCK_EX fcntl.LOCK_SH fcntl.LOCK_UN fcntl.LOCK_NB`)

	// constants are members of modules that may be passed around but are never called.
	constants = names(`subprocess.PIPE subprocess.DEVNULL subprocess.STDOUT os.environ typing.*`)

	// unsafeMembers are attributes by which a harmless module exposes one that is not.
	unsafeMembers = names(`os sys io posix builtins bltns subprocess shutil modules operator codecs importlib warnings`)

	// pureMethods have no effect outside the script on any type that a script in the subset can hold.
	// A write to a file counts as one, since opening the file has been recorded.
	pureMethods = names(`capitalize casefold center count decode encode endswith expandtabs find format format_map hex index
		isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join
		ljust lower lstrip maketrans partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit rstrip
		split splitlines startswith strip swapcase title translate upper zfill bit_length is_integer to_bytes
		add append appendleft clear copy difference difference_update discard elements extend fromkeys get insert intersection
		intersection_update isdisjoint issubset issuperset items keys most_common move_to_end pop popitem popleft remove
		reverse rotate setdefault sort subtract symmetric_difference total union update values
		end expand findall finditer fullmatch group groupdict groups match search span start sub subn
		astimezone date isoformat isoweekday isocalendar strftime time timestamp timetuple total_seconds weekday
		digest hexdigest ratio quick_ratio get_opcodes get_matching_blocks quantize substitute safe_substitute
		close fileno flush getvalue isatty read readline readlines seek tell truncate write writelines writeheader writerow writerows
		absolute as_posix exists expanduser glob is_absolute is_dir is_file is_relative_to is_symlink iterdir joinpath lstat
		relative_to resolve rglob samefile stat with_name with_stem with_suffix
		check_returncode communicate poll wait add_argument parse_args parse_known_args iter itertext findtext raw_decode`)

	// activeBuiltins need no import, and may have an effect.
	activeBuiltins = names(`print open exit quit eval exec compile getattr setattr delattr globals
		locals vars breakpoint help dir super memoryview __import__`)

	// pathMethods read or change files when they are called on a path.
	pathMethods = names(`open read_text read_bytes write_text write_bytes unlink rmdir mkdir touch chmod rename symlink_to hardlink_to`)
)

type nameSet map[string]bool

func names(list string) nameSet { return argv.Set(list) }

// covers reports whether the set lists a dotted name, or something that it lies in.
func (s nameSet) covers(name string) bool {
	for i := range len(name) {
		if name[i] == '.' && s[name[:i]+".*"] {
			return true
		}
	}
	return s[name]
}

var exceptionSuffixes = strings.Fields(`Error Exception Warning StopIteration SystemExit
	KeyboardInterrupt TimeoutExpired`)

func isException(name string) bool {
	return slices.ContainsFunc(exceptionSuffixes, func(s string) bool { return strings.HasSuffix(name, s) })
}

// isInert reports whether nothing can come of handing r to code that we don't follow.
func isInert(r ref) bool {
	name := string(r)
	return readOnlyFunctions.covers(name) || pureFunctions.covers(name) || isException(name) || constants.covers(name)
}
