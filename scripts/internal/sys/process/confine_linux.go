package process

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"github.com/landlock-lsm/go-landlock/landlock"
	rights "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

// system is what any confined program may read. Of /etc and /proc it has only what is known to hold no secret.
var system = slices.Concat(InstalledIn("/"), InstalledIn("/usr"), InstalledIn("/usr/local"), strings.Fields(`
	/usr/share /nix/store /var/lib/ghc /etc/ld.so.cache /etc/localtime /etc/passwd /etc/python[23]* /etc/fonts /etc/matplotlibrc
	/proc/self /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu /dev/zero /dev/random /dev/urandom`))

// CanConfine says why a confined program could not be kept out of a folder, or returns nil.
func CanConfine(private string) error {
	const keepsFilesWhole = 3 // under an earlier version, any file can be truncated
	if version, _ := rights.LandlockGetABIVersion(); version < keepsFilesWhole {
		return errors.New("that needs Linux 6.2 or later, with Landlock switched on")
	}
	private, _ = filepath.Abs(private) // it has been opened
	private, _ = filepath.EvalSymlinks(private)
	if i := slices.IndexFunc(system, func(folder string) bool { return strings.HasPrefix(private, folder+"/") }); i >= 0 {
		return fmt.Errorf("every program may read %s, so move them out of it", system[i])
	}
	return nil
}

// Confine gives up all rights but those of a [Job.Confined], and becomes its program. It returns only an error.
func Confine() error {
	var c cell
	if err := errors.Join(CanConfine("."), json.Unmarshal([]byte(os.Getenv(cellVariable)), &c), os.Unsetenv(cellVariable)); err != nil {
		return err
	}
	for _, pattern := range system {
		found, _ := filepath.Glob(pattern) // the patterns are well formed
		c.Readable = append(c.Readable, found...)
	}
	// It may make no link, pipe or device, which could mislead or hold up whoever reads its folder.
	const files = rights.AccessFSWriteFile | rights.AccessFSTruncate | rights.AccessFSMakeReg | rights.AccessFSRemoveFile
	const folders = rights.AccessFSMakeDir | rights.AccessFSRemoveDir | rights.AccessFSRefer
	rules := []landlock.Rule{landlock.RODirs("."), landlock.PathAccess(files|folders, "."), landlock.RWFiles(os.DevNull)}
	for _, path := range c.Readable {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			rules = append(rules, landlock.RODirs(path))
		} else if err == nil {
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	if err := errors.Join(landlock.V11.BestEffort().Restrict(rules...), denyCalls()); err != nil {
		return err
	}
	return syscall.Exec(c.Path, c.Args, os.Environ())
}

// denyCalls closes the ways that Landlock leaves open on some kernels or on all: sockets of every
// kind, the modes, owners, dates and attributes of files, and the limits of other processes.
func denyCalls() error {
	here, err := arch.GetInfo("")
	if err != nil {
		return err
	}
	names := slices.DeleteFunc(strings.Fields(`socket socketcall io_uring_setup chmod fchmodat fchmodat2 chown lchown fchownat
		utime utimes utimensat futimesat setxattr lsetxattr setxattrat removexattr lremovexattr removexattrat setpriority`), func(name string) bool {
		_, exists := here.SyscallNames[name]
		return !exists
	})
	ofAnother := seccomp.NameWithConditions{Name: "prlimit64", Conditions: seccomp.ArgumentConditions{{Argument: 0, Operation: seccomp.NotEqual, Value: 0}}}
	return seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Flag: seccomp.FilterFlagTSync, Policy: seccomp.Policy{
		DefaultAction: seccomp.ActionAllow,
		Syscalls:      []seccomp.SyscallGroup{{Action: seccomp.ActionErrno, Names: names, NamesWithCondtions: []seccomp.NameWithConditions{ofAnother}}},
	}})
}
