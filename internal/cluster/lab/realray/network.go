package realray

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/raysim/raysim/internal/cluster/lab"
)

//go:embed scripts/sockets.py
var socketDealer string

// apiAddress is where a pod finds the API server.
var apiAddress = netip.MustParseAddrPort("127.0.0.1:6443")

// network is the namespace of one RayCluster. A socket stays in the namespace that it was made in, so raysim
// reaches in from outside with sockets that a process inside hands it.
type network struct {
	head    netip.Addr
	members int
	dealer  *lab.Process
	// dealerAt is a Unix socket, and dealerPID names the namespace to nsenter.
	dealerAt, dealerPID string
	api                 net.Listener
}

func (b *backend) newNetwork(head netip.Addr) (_ *network, err error) {
	name := "network-" + head.String()
	n := &network{head: head, dealerAt: filepath.Join(b.lab.Dir(), name)}
	n.dealer, err = b.lab.Spawn(lab.Command{
		Name: name, Path: "unshare", Env: []string{"PATH=" + searchPath()}, Ready: []string{"listening"},
		Args: []string{
			"--map-root-user", "--net", "sh", "-c", `ip link set lo up && ip route add local "$0" dev lo && exec "$@"`, podRange.String(),
			Ray.Path("bin", "python"), "-I", "-c", socketDealer, n.dealerAt,
		},
	})
	if err != nil {
		return nil, err
	}
	if err := n.openAPI(b.life, b.lab.Config.Host); err != nil {
		n.dealer.Stop(0)
		return nil, fmt.Errorf("making a network namespace: %w", err)
	}
	return n, nil
}

// openAPI is the one way out of the namespace.
func (n *network) openAPI(ctx context.Context, server string) error {
	address, err := url.Parse(server)
	if err != nil {
		return err
	}
	if err := n.dealer.AwaitReady(ctx); err != nil {
		return err
	}
	file, pid, err := n.socket(func(fd int) error {
		return errors.Join(syscall.Bind(fd, sockaddr(apiAddress)), syscall.Listen(fd, syscall.SOMAXCONN))
	})
	if err != nil {
		return err
	}
	defer file.Close()
	n.api, err = net.FileListener(file)
	if err != nil {
		return err
	}
	n.dealerPID = pid
	go relay(n.api, func() (net.Conn, error) { return net.DialTimeout("tcp", address.Host, time.Minute) })
	return nil
}

// socket returns a TCP socket of the namespace, once prepare has bound or connected it.
func (n *network) socket(prepare func(fd int) error) (_ *os.File, pid string, err error) {
	conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: n.dealerAt})
	if err != nil {
		return nil, "", err
	}
	defer conn.Close()
	text, control := make([]byte, 32), make([]byte, syscall.CmsgSpace(4))
	textSize, controlSize, _, _, err := conn.ReadMsgUnix(text, control)
	if err != nil {
		return nil, "", err
	}
	messages, err := syscall.ParseSocketControlMessage(control[:controlSize])
	if err != nil || len(messages) == 0 {
		return nil, "", errors.Join(errors.New("no socket came"), err)
	}
	fds, err := syscall.ParseUnixRights(&messages[0])
	if err != nil {
		return nil, "", err
	}
	if err := prepare(fds[0]); err != nil {
		return nil, "", errors.Join(err, syscall.Close(fds[0]))
	}
	return os.NewFile(uintptr(fds[0]), "socket"), string(text[:textSize]), nil
}

func (n *network) dial(to netip.AddrPort) (net.Conn, error) {
	file, _, err := n.socket(func(fd int) error { return syscall.Connect(fd, sockaddr(to)) })
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return net.FileConn(file)
}

func sockaddr(address netip.AddrPort) syscall.Sockaddr {
	return &syscall.SockaddrInet4{Addr: address.Addr().As4(), Port: int(address.Port())}
}

// enter is a command that runs in the namespace.
func (n *network) enter(name string, env []string, command ...string) lab.Command {
	args := []string{"--target", n.dealerPID, "--user", "--net", "--preserve-credentials"}
	return lab.Command{Name: name, Path: "nsenter", Args: append(args, command...), Env: env}
}

func (n *network) close() {
	_ = n.api.Close()
	n.dealer.Stop(0)
}
