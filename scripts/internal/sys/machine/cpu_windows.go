package machine

import "golang.org/x/sys/windows/registry"

// cpuName reads the registry. gopsutil asks WMI, which is a service that may be slow or absent.
func cpuName() string {
	key, err := registry.OpenKey(registry.LOCAL_MACHINE, `HARDWARE\DESCRIPTION\System\CentralProcessor\0`, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer key.Close()
	name, _, _ := key.GetStringValue("ProcessorNameString") // the CPU then goes unnamed
	return name
}
