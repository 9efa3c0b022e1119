package lab

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
)

// persist tries a start several times. A port may not be free yet, and a starved API server gives itself up after a minute.
func persist(ctx context.Context, start func() error) error {
	var err error
	_ = wait.ExponentialBackoffWithContext(ctx, wait.Backoff{Duration: time.Second, Steps: 5}, func(context.Context) (bool, error) {
		err = start()
		return err == nil, nil
	})
	return errors.Join(err, ctx.Err())
}

// insist repeats a write through conflicts and outages, for as long as its object exists.
func insist(ctx context.Context, write func() error) {
	delay := wait.Backoff{Duration: 10 * time.Millisecond, Factor: 2, Steps: 10, Cap: time.Second}.DelayFunc()
	_ = delay.Until(ctx, true, true, func(context.Context) (bool, error) {
		err := write()
		return err == nil || apierrors.IsNotFound(err), nil
	})
}

func await(ctx context.Context, done <-chan struct{}) error {
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func closed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func (l *Lab) after(ctx context.Context, delay time.Duration, act func()) {
	l.background.Go(func() {
		select {
		case <-time.After(delay):
			act()
		case <-ctx.Done():
		}
	})
}
