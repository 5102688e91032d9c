package store

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

const signalChannel = "islet"

// signals wakes the goroutines that watch a topic when any process announces
// it. One connection listens for all of them, from the first watch on.
type signals struct {
	config *pgx.ConnConfig
	start  sync.Once
	stop   context.CancelFunc
	done   sync.WaitGroup

	mu       sync.Mutex
	watchers map[chan struct{}]string
}

func newSignals(config *pgx.ConnConfig) *signals {
	return &signals{config: config, stop: func() {}, watchers: map[chan struct{}]string{}}
}

// watch gives a channel that is ready whenever the topic may have changed,
// until ctx ends. Wake-ups can merge, and can be spurious.
func (s *signals) watch(ctx context.Context, topic string) <-chan struct{} {
	woken := make(chan struct{}, 1)
	s.mu.Lock()
	s.watchers[woken] = topic
	s.mu.Unlock()
	context.AfterFunc(ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.watchers, woken)
	})
	s.start.Do(func() {
		var listening context.Context
		listening, s.stop = context.WithCancel(context.Background())
		s.done.Go(func() { s.keepListening(listening) })
	})
	return woken
}

func (s *signals) keepListening(ctx context.Context) {
	for {
		err := s.listen(ctx)
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
			slog.Warn("Lost the connection for live updates; reconnecting.", "error", err)
		}
	}
}

func (s *signals) listen(ctx context.Context) error {
	conn, err := pgx.ConnectConfig(ctx, s.config)
	if err != nil {
		return err
	}
	defer conn.Close(context.WithoutCancel(ctx))
	if _, err := conn.Exec(ctx, "LISTEN "+signalChannel); err != nil {
		return err
	}
	s.wake(func(string) bool { return true }) // for whatever was announced before now
	for {
		notification, err := conn.WaitForNotification(ctx)
		if err != nil {
			return err
		}
		s.wake(func(topic string) bool { return topic == notification.Payload })
	}
}

func (s *signals) wake(wanted func(topic string) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for woken, topic := range s.watchers {
		if wanted(topic) {
			select {
			case woken <- struct{}{}:
			default:
			}
		}
	}
}

func (s *signals) close() {
	s.start.Do(func() {})
	s.stop()
	s.done.Wait()
}
