package lab

import (
	"net"
	"net/netip"
)

// FreeAddresses returns some on loopback, all different, for programs that cannot be handed a listener.
func FreeAddresses(count int) (addresses []netip.AddrPort, err error) {
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		addresses = append(addresses, netip.MustParseAddrPort(listener.Addr().String()))
	}
	return addresses, nil
}
