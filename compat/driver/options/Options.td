// Every option of nvcc, and xvcc's own. What is not here is looked up in clang's table.
include "llvm/Option/OptParser.td"

// The value is a comma-separated list, and the option adds to it each time it is given.
def List : OptionFlag;
// Each use counts, so a second value is no redefinition.
def Repeats : OptionFlag;
def Number : OptionFlag;
// It is handled with clang's flags, so that -Xarch_device and their order apply to it.
def LikeClang : OptionFlag;

class Section<string title> : OptionGroup<title>;
def section1_phases : Section<"What to make">;
def section2_targets : Section<"Targets">;
def section3_floats : Section<"Floating point in device code (clang's flags apply too)">;
def section4_sources : Section<"Sources and code generation">;
def section5_linking : Section<"Linking">;
def section6_tools : Section<"Options for other tools">;
def section7_driver : Section<"Diagnostics and the driver">;
def section8_ignored : Section<"Accepted and ignored, as they can't change the program">;
def section9_refused : Section<"Refused">;

multiclass Switch<string long, string short, string help> {
  def NAME : Flag<["--"], long>, HelpText<help>;
  def _short : Flag<["-"], short>, Alias<!cast<Option>(NAME)>;
}

multiclass Value<string long, string short, string meta, string help, list<OptionFlag> flags = []> {
  def NAME : Separate<["--"], long>, MetaVarName<meta>, HelpText<help>, Flags<flags>;
  def _eq : Joined<["--"], long # "=">, Alias<!cast<Option>(NAME)>;
  if !not(!empty(short)) then {
    def _short : Separate<["-"], short>, Alias<!cast<Option>(NAME)>;
    def _short_eq : Joined<["-"], short # "=">, Alias<!cast<Option>(NAME)>;
  }
}

multiclass Choice<string long, string short, string values, string help,
                  list<OptionFlag> flags = []> {
  let Values = values in defm NAME : Value<long, short, "", help, flags>;
}

multiclass Boolean<string long, string short, string help>
    : Choice<long, short, "true,false", help>;

// As in -Ifolder.
multiclass Letter<string long, string letter, string meta, string help, list<OptionFlag> flags> {
  defm NAME : Value<long, letter, meta, help, flags>;
  def _joined : Joined<["-"], letter>, Alias<!cast<Option>(NAME)>;
}

let Group = section1_phases in {
defm compile : Switch<"compile", "c", "Compile each source to an object">;
defm device_c : Switch<"device-c", "dc", "The same as -rdc=true -c">;
defm device_w : Switch<"device-w", "dw", "The same as -rdc=false -c">;
defm device_link : Switch<"device-link", "dlink", "Link relocatable device code into one object">;
defm link : Switch<"link", "link", "Compile and link (the default)">;
defm lib : Switch<"lib", "lib", "Compile, and add the objects to a static library">;
defm run : Switch<"run", "run", "Compile, link and run, or run a program that is built">;
defm run_args : Value<"run-args", "run-args", "ARG,...", "The arguments for -run", [List]>;
defm ptx : Switch<"ptx", "ptx", "Write the device code as PTX">;
defm cubin : Switch<"cubin", "cubin", "Write the device code for one target, ready to load">;
defm fatbin : Switch<"fatbin", "fatbin", "Write the device code for all targets as one file">;
defm preprocess : Switch<"preprocess", "E", "Preprocess; a CUDA source shows both its sides">;
defm M : Switch<"generate-dependencies", "M", "Write a make rule that lists the headers">;
defm MM : Switch<"generate-nonsystem-dependencies", "MM", "Like -M, without system headers">;
defm MD : Switch<"generate-dependencies-with-compile", "MD", "Like -M, and compile too">;
defm MMD : Switch<"generate-nonsystem-dependencies-with-compile", "MMD", "Like -MM, and compile too">;
defm MF : Value<"dependency-output", "MF", "FILE", "Where the make rule goes">;
defm MT : Value<"dependency-target-name", "MT", "NAME", "The target of the make rule">;
defm MQ : Value<"quoted-dependency-target-name", "MQ", "NAME", "Like -MT, escaped for make">;
defm MP : Switch<"generate-dependency-targets", "MP", "Add an empty rule for each header">;
defm output : Value<"output-file", "o", "FILE", "The output file">;
defm output_directory : Value<"output-directory", "odir", "FOLDER", "The folder for outputs">;
defm clean : Switch<"clean-targets", "clean", "Delete the outputs instead of making them">;
def assembly : Flag<["-"], "S">, HelpText<"Write the host side's assembly">;
def emit_llvm : Flag<["-"], "emit-llvm">, HelpText<"Write LLVM IR instead of machine code">;
def syntax_only : Flag<["-"], "fsyntax-only">, HelpText<"Check the sources and write nothing">;
def device_only : Flag<["--"], "cuda-device-only">, HelpText<"With -S, -c or -E: the device side alone">;
def host_only : Flag<["--"], "cuda-host-only">, HelpText<"With -S, -c or -E: the host side alone">;
def : Flag<["--"], "offload-device-only">, Alias<device_only>;
def : Flag<["--"], "offload-host-only">, Alias<host_only>;
}

let Group = section2_targets in {
defm offload_arch : Value<"offload-arch", "", "TARGET,...",
    "What to build for: sm_90, gfx942, cpu, native, or several. It wins over -arch", [List]>;
def : Joined<["--"], "cuda-gpu-arch=">, Alias<offload_arch>;
defm arch : Value<"gpu-architecture", "arch", "ARCH", "sm_NN, compute_NN, all, all-major or native">;
defm gpu_code : Value<"gpu-code", "code", "CODE,...", "The machine code and PTX to make for -arch", [List]>;
defm gencode : Value<"generate-code", "gencode", "arch=ARCH,code=CODE", "One -arch and -code pair", [Repeats]>;
defm list_code : Switch<"list-gpu-code", "code-ls", "List the NVIDIA GPUs">;
defm list_arch : Switch<"list-gpu-arch", "arch-ls", "List NVIDIA's virtual architectures">;
defm cuda_path : Value<"cuda-path", "", "FOLDER", "The CUDA toolkit">;
defm cuda_generation : Value<"cuda-generation", "", "12|13", "The CUDA that sources see on AMD and the CPU">;
def portable_runtime : Flag<["--"], "portable-runtime">,
    HelpText<"Use xvcc's own headers and runtime, even in a build for NVIDIA alone">;
defm libdevice_directory : Value<"libdevice-directory", "ldir", "FOLDER", "The folder of the toolkit's libdevice">;
def make_toolkit : Separate<["--"], "make-toolkit">, MetaVarName<"FOLDER">,
    HelpText<"Make a toolkit folder for the targets below FOLDER, and print its path">;
}

let Group = section3_floats in {
defm use_fast_math : Switch<"use_fast_math", "use_fast_math",
    "-ftz=true -prec-div=false -prec-sqrt=false -fmad=true, and the fast intrinsics">;
defm ftz : Boolean<"ftz", "ftz", "Flush float denormals to zero (default: false)">;
defm prec_div : Boolean<"prec-div", "prec-div", "Round float division correctly (default: true)">;
defm prec_sqrt : Boolean<"prec-sqrt", "prec-sqrt", "Round sqrtf correctly (default: true)">;
defm fmad : Choice<"fmad", "fmad", "true,false,truncate", "Fuse products into sums (default: true)">;
defm fp_policy : Value<"fp-policy", "", "SETTING(VALUE),...", "Settings as in #pragma xvcc fp, applied after all other flags", [List]>;
defm fp_remarks_file : Value<"fp-remarks-file", "", "FILE", "Append the remarks of -Rpass=xvcc-fp to FILE, as lines of JSON">;
defm mathlib : Choice<"mathlib", "mathlib", "xvcc,vendor", "Whose Math API to call (default: xvcc)">;
def : Flag<["-"], "ffp-reproducible">, Flags<[LikeClang]>, HelpText<"Give the same bits on every target">;
def : Flag<["-"], "fno-fp-reproducible">, Flags<[LikeClang]>, HelpText<"Undo -ffp-reproducible">;
def : Flag<["-"], "ffp-nvidia-bits">, Flags<[LikeClang]>, HelpText<"Give an NVIDIA GPU's bits on every target">;
def : Flag<["-"], "fno-fp-nvidia-bits">, Flags<[LikeClang]>, HelpText<"Undo -ffp-nvidia-bits">;
def fp_sanitizer : Flag<["-"], "fsanitize=fp-assumptions">,
    HelpText<"Report each NaN or infinity that breaks a no_nans or no_infs assumption">;
def no_fp_sanitizer : Flag<["-"], "fno-sanitize=fp-assumptions">, HelpText<"Undo that">;
def address_sanitizer : Flag<["-"], "fsanitize=address">, Flags<[LikeClang]>,
    HelpText<"Report bad addresses in host code, and in kernels that run on the CPU">;
def type_sanitizer : Flag<["-"], "fsanitize=type">, Flags<[LikeClang]>,
    HelpText<"Report accesses that break the aliasing rule, in kernels that run on the CPU">;
def Xarch_device : Separate<["-"], "Xarch_device">, MetaVarName<"FLAG">, HelpText<"Apply a clang flag to device code alone">;
def Xarch_host : Separate<["-"], "Xarch_host">, MetaVarName<"FLAG">, HelpText<"Apply a clang flag to host code alone">;
}

let Group = section4_sources in {
defm define : Letter<"define-macro", "D", "NAME[=VALUE],...", "Define macros", [List]>;
defm undefine : Letter<"undefine-macro", "U", "NAME,...", "Undefine macros", [List]>;
defm include_path : Letter<"include-path", "I", "FOLDER,...", "Search for headers here", [List]>;
defm system_include : Value<"system-include", "isystem", "FOLDER,...", "Search for system headers here", [List]>;
defm pre_include : Value<"pre-include", "include", "FILE,...", "Include these headers first", [List]>;
defm language : Choice<"x", "x", "c,c++,cu,cuda", "The language of all sources, whatever their suffix">;
defm std : Value<"std", "std", "DIALECT", "The C++ dialect (default: c++17)">;
defm optimize : Letter<"optimize", "O", "LEVEL", "The optimisation level of host code", [Number]>;
defm debug : Switch<"debug", "g", "Debug information for host code">;
defm device_debug : Switch<"device-debug", "G", "Debug information for device code, unoptimised">;
defm dopt : Choice<"dopt", "dopt", "on", "Optimise device code even with -G">;
defm restrict : Switch<"restrict", "restrict", "Assume that a kernel's pointer parameters don't overlap">;
defm line_info : Switch<"generate-line-info", "lineinfo", "Line numbers for device code">;
defm profile : Switch<"profile", "pg", "Instrument host code for gprof">;
defm rdc : Boolean<"relocatable-device-code", "rdc", "Let device code refer to other files (default: false)">;
def : Flag<["-"], "fgpu-rdc">, Alias<rdc>, AliasArgs<["true"]>;
def : Flag<["-"], "fno-gpu-rdc">, Alias<rdc>, AliasArgs<["false"]>;
defm max_registers : Value<"maxrregcount", "maxrregcount", "N", "The most registers that a kernel may use", [Number]>;
defm entries : Value<"entries", "e", "KERNEL,...", "The kernels that ptxas assembles", [List]>;
defm default_stream : Choice<"default-stream", "default-stream", "legacy,null,per-thread", "What stream 0 means">;
defm extended_lambda : Switch<"extended-lambda", "extended-lambda", "Define __CUDACC_EXTENDED_LAMBDA__; device lambdas always work">;
def : Flag<["--"], "expt-extended-lambda">, Alias<extended_lambda>;
def : Flag<["-"], "expt-extended-lambda">, Alias<extended_lambda>;
defm relaxed_constexpr : Switch<"expt-relaxed-constexpr", "expt-relaxed-constexpr",
    "Define __CUDACC_RELAXED_CONSTEXPR__; both sides may always call constexpr functions">;
defm template_depth : Value<"ftemplate-depth", "ftemplate-depth", "N", "The deepest template instantiation", [Number]>;
defm no_exceptions : Switch<"no-exceptions", "noeh", "Compile host code without exceptions">;
defm static_template_stub : Boolean<"static-global-template-stub", "static-global-template-stub",
    "Without -rdc, each file launches its own copy of a kernel template (default: true)">;
defm random_seed : Value<"frandom-seed", "frandom-seed", "TEXT", "What makes the file's static symbols unique">;
defm host_compiler : Value<"compiler-bindir", "ccbin", "PATH", "The compiler for .c and .cpp files and links (default: g++)">;
}

let Group = section5_linking in {
defm library : Letter<"library", "l", "NAME,...", "Link these libraries", [List]>;
defm library_path : Letter<"library-path", "L", "FOLDER,...", "Search for libraries here", [List]>;
defm shared : Switch<"shared", "shared", "Link a shared library">;
defm relocatable_link : Switch<"relocatable-link", "r", "Link the objects into one object">;
defm cudart : Choice<"cudart", "cudart", "none,shared,static", "How to link the CUDA runtime (default: static)">;
defm cudadevrt : Choice<"cudadevrt", "cudadevrt", "none,static", "How to link the device runtime (default: static)">;
defm no_device_link : Switch<"no-device-link", "nodlink", "Leave relocatable device code unlinked">;
defm archiver : Value<"archiver-binary", "arbin", "PATH", "The archiver for -lib (default: ar)">;
}

let Group = section6_tools in {
defm Xcompiler : Value<"compiler-options", "Xcompiler", "FLAG,...", "For the host compiler", [List]>;
defm Xlinker : Value<"linker-options", "Xlinker", "FLAG,...", "For the host linker", [List]>;
defm Xarchive : Value<"archive-options", "Xarchive", "FLAG,...", "For the archiver", [List]>;
defm Xptxas : Value<"ptxas-options", "Xptxas", "FLAG,...", "For ptxas; -v and -maxrregcount work on every target", [List]>;
def : Separate<["-"], "Xcuda-ptxas">, Alias<Xptxas>;
defm Xnvlink : Value<"nvlink-options", "Xnvlink", "FLAG,...", "For nvlink", [List]>;
defm Xfatbin : Value<"fatbin-options", "Xfatbin", "FLAG,...", "For fatbinary", [List]>;
def : Separate<["-"], "Xcuda-fatbinary">, Alias<Xfatbin>;
defm Xcudafe : Value<"cudafe-options", "Xcudafe", "FLAG,...", "For nvcc's front end; only those about diagnostics", [List]>;
defm forward_to_compiler : Switch<"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler",
    "Give GCC's flags, and unknown ones, to the host compiler alone">;
defm forward_to_linker : Switch<"forward-unknown-to-host-linker", "forward-unknown-to-host-linker",
    "Give unknown flags to the host link">;
defm forward_to_both : Switch<"forward-unknown-opts", "forward-unknown-opts", "Both kinds of forwarding">;
defm no_compress : Switch<"no-compress", "no-compress", "Leave an NVIDIA fat binary uncompressed">;
defm compress_mode : Choice<"compress-mode", "compress-mode", "default,size,speed,balance,none", "How to compress an NVIDIA fat binary">;
}

let Group = section7_driver in {
defm no_warnings : Switch<"disable-warnings", "w", "Print no warnings">;
defm Werror : Choice<"Werror", "Werror",
    "all-warnings,cross-execution-space-call,default-stream-launch,deprecated-declarations,"
    "ext-lambda-captures-this,missing-launch-bounds,reorder", "Make these warnings errors", [List]>;
defm Wreorder : Switch<"Wreorder", "Wreorder", "Warn of member initialisers that are out of order">;
defm Wno_deprecated : Switch<"Wno-deprecated-declarations", "Wno-deprecated-declarations", "Don't warn of deprecated names">;
defm diag_error : Value<"diag-error", "diag-error", "NUMBER,...", "Make these warnings of nvcc errors", [List]>;
defm diag_suppress : Value<"diag-suppress", "diag-suppress", "NUMBER,...", "Silence these warnings of nvcc", [List]>;
defm diag_warn : Value<"diag-warn", "diag-warn", "NUMBER,...", "Print these warnings of nvcc", [List]>;
defm brief_diagnostics : Boolean<"brief-diagnostics", "brief-diag", "Leave the source line out of messages">;
defm template_backtrace : Value<"ftemplate-backtrace-limit", "ftemplate-backtrace-limit", "N", "The most instantiation notes for a message", [Number]>;
defm resource_usage : Switch<"resource-usage", "res-usage", "Print each kernel's registers and memory">;
defm dryrun : Switch<"dryrun", "dryrun", "Print the commands and run none">;
def : Flag<["-"], "###">, Alias<dryrun>;
defm verbose : Switch<"verbose", "v", "Print the commands and run them">;
defm threads : Letter<"threads", "t", "N", "How many commands run at once; 0 is one a core (default: up to 4)", [Number]>;
defm split_compile : Value<"split-compile", "split-compile", "N", "How many threads ptxas uses; 0 is one a core", [Number]>;
defm keep : Switch<"keep", "keep", "Keep the intermediate files">;
def : Flag<["--"], "save-temps">, Alias<keep>;
def : Flag<["-"], "save-temps">, Alias<keep>;
defm keep_dir : Value<"keep-dir", "keep-dir", "FOLDER", "Where -keep puts them">;
defm options_file : Value<"options-file", "optf", "FILE,...", "Read more options from these files, as @FILE does", [List]>;
defm help : Switch<"help", "h", "Print this list">;
defm version : Switch<"version", "V", "Print the version">;
}

let Group = section8_ignored in {
defm objtemp : Switch<"objdir-as-tempdir", "objtemp", "">;
defm any_compiler : Switch<"allow-unsupported-compiler", "allow-unsupported-compiler", "">;
defm local_env : Switch<"use-local-env", "use-local-env", "">;
defm cl_env : Switch<"force-cl-env-setup", "force-cl-env-setup", "">;
defm target_directory : Choice<"target-directory", "target-dir", "x86_64-linux", "">;
defm opt_info : Choice<"optimization-info", "opt-info", "inline", "", [List]>;
defm fast_compile : Choice<"Ofast-compile", "Ofc", "0,max,mid,min", "">;
defm dlto : Switch<"dlink-time-opt", "dlto", "">;
defm lto : Switch<"lto", "lto", "">;
defm gen_opt_lto : Switch<"gen-opt-lto", "gen-opt-lto", "">;
defm no_hd_init_list : Switch<"no-host-device-initializer-list", "nohdinitlist", "">;
defm no_hd_move : Switch<"no-host-device-move-forward", "nohdmoveforward", "">;
defm machine : Choice<"machine", "m", "64", "">;
defm m64 : Switch<"m64", "m64", "">;
defm hidden_entities : Boolean<"device-entity-has-hidden-visibility", "device-entity-has-hidden-visibility", "">;
defm no_profile : Switch<"dont-use-profile", "noprof", "">;
defm split_compile_extended : Value<"split-compile-extended", "split-compile-extended", "N", "", [Number]>;
defm device_syntax_only : Switch<"fdevice-syntax-only", "fdevice-syntax-only", "">;
defm idp : Value<"input-drive-prefix", "idp", "PREFIX", "">;
defm ddp : Value<"dependency-drive-prefix", "ddp", "PREFIX", "">;
defm dp : Value<"drive-prefix", "dp", "PREFIX", "">;
def no_align_double : Flag<["--"], "no-align-double">, HelpText<"">;
defm extra_vectorization : Switch<"extra-device-vectorization", "extra-device-vectorization", "">;
defm keep_device_functions : Switch<"keep-device-functions", "keep-device-functions", "">;
defm source_in_ptx : Switch<"source-in-ptx", "src-in-ptx", "">;
defm Wdefault_stream : Switch<"Wdefault-stream-launch", "Wdefault-stream-launch", "">;
defm Wlaunch_bounds : Switch<"Wmissing-launch-bounds", "Wmissing-launch-bounds", "">;
defm Wcaptures_this : Switch<"Wext-lambda-captures-this", "Wext-lambda-captures-this", "">;
defm Wno_old_targets : Switch<"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets", "">;
defm error_number : Switch<"display-error-number", "err-no", "">;
defm no_error_number : Switch<"no-display-error-number", "no-err-no", "">;
defm jump_table_density : Value<"jump-table-density", "jtd", "N", "", [Number]>;
defm Xcicc : Value<"cicc-options", "Xcicc", "FLAG,...", "", [List]>;
defm jobserver : Switch<"jobserver", "jobserver", "">;
def : Flag<["--"], "offload-new-driver">, HelpText<"">;
def : Flag<["--"], "no-offload-new-driver">, HelpText<"">;
}

// The help text is the reason.
let Group = section9_refused in {
defm cuda : Switch<"cuda", "cuda", "xvcc makes no C++ from a CUDA source; use -c or -E">;
defm optix_ir : Switch<"optix-ir", "optix-ir", "OptiX IR is NVIDIA's private format; use -ptx">;
defm ltoir : Switch<"ltoir", "ltoir", "LTO IR is NVIDIA's private format; use -ptx">;
defm time_trace : Value<"fdevice-time-trace", "fdevice-time-trace", "FILE", "use -Xarch_device -ftime-trace=FILE">;
defm time : Value<"time", "time", "FILE", "xvcc writes no table of times; -v lists the commands">;
defm ewp : Switch<"extensible-whole-program", "ewp", "use -rdc=true">;
defm qpp_config : Value<"qpp-config", "qpp-config", "CONFIG", "xvcc has no QNX host">;
defm tools_patch : Switch<"compile-as-tools-patch", "astoolspatch", "xvcc makes no patches for NVIDIA's tools">;
defm linker_script : Value<"host-linker-script", "hls", "KIND", "xvcc writes no linker scripts">;
defm augment_script : Switch<"augment-host-linker-script", "aug-hls", "xvcc writes no linker scripts">;
defm relocatable_ptx : Switch<"relocatable-ptx", "reloc-ptx", "a device link keeps machine code only">;
defm stack_protector : Value<"device-stack-protector", "device-stack-protector", "BOOL", "xvcc has no stack canaries in device code">;
defm sanitize : Value<"sanitize", "sanitize", "TOOL", "xvcc does not instrument for compute-sanitizer">;
def m32 : Flag<["-"], "m32">, HelpText<"CUDA is 64-bit only">;
}
