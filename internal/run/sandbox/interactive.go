package sandbox

import (
	"cmp"
	"encoding/gob"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// In an interactive run, the program's stdin and stdout are pipes to the helper. refute sends
// the helper orders, and gets events from it, until the reply with the result comes.

// An Order is something to do to an interactive program. It has one field set.
type Order struct {
	// Input is added to the program's stdin. It never waits for the program to read.
	Input       []byte
	ClosesStdin bool
	// Stops ends the program, with the limit [IdleLimit].
	Stops bool
	// IsLast is set by package sandbox only, once the run is over.
	IsLast bool
}

// An Event is something that an interactive program has done.
type Event struct {
	Output          []byte
	HasClosedStdout bool
	// Waited is how long it has done nothing since the helper had so many Orders.
	Waited time.Duration
	Orders int
	// IsReading is set if it is known to be waiting for input. Only Linux tells.
	IsReading bool
}

// relay passes orders and events on until the helper's last reply, which it returns.
func (b *Box) relay(r Request) (last reply, err error) {
	isOver := make(chan struct{})
	var sending sync.WaitGroup
	sending.Go(func() {
		for {
			select {
			case order := <-r.Orders:
				_ = b.encoder.Encode(order) // if the helper has gone, decoding fails too
			case <-isOver:
				return
			}
		}
	})
	for {
		last = reply{}
		if err = b.decoder.Decode(&last); err != nil || last.Event == nil {
			break
		}
		r.Events <- *last.Event
	}
	close(isOver)
	sending.Wait()
	return last, cmp.Or(err, b.encoder.Encode(Order{IsLast: true}))
}

// A dialog is the helper's side of an interactive run.
type dialog struct {
	helper *helper
	// program has the ends of the pipes that the program gets.
	program                streams
	toProgram, fromProgram *os.File
	writes, reading        sync.WaitGroup

	encoding sync.Mutex
	encoder  *gob.Encoder

	orders     atomic.Int64
	mustStop   atomic.Bool
	isOrphaned atomic.Bool // refute has gone
	// waited is how long the program has done nothing, since there had been ordersSeen.
	waited     time.Duration
	ordersSeen int
}

// serveInteractively makes a run, replies, and takes the orders up to the last.
func (h *helper) serveInteractively(r Request, decoder *gob.Decoder, encoder *gob.Encoder) error {
	d := &dialog{helper: h, encoder: encoder, program: h.files}
	var inputErr, outputErr error
	d.program.stdin, d.toProgram, inputErr = os.Pipe()
	d.fromProgram, d.program.stdout, outputErr = os.Pipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return err
	}
	ordersEnded := make(chan error, 1)
	go func() { ordersEnded <- d.obey(decoder) }()

	result, err := h.run(r, d)
	d.send(replyOf(result, err))
	err = <-ordersEnded
	d.writes.Wait()
	for _, pipe := range []*os.File{d.program.stdin, d.program.stdout, d.toProgram, d.fromProgram} {
		_ = pipe.Close() // most are closed already
	}
	return err
}

// send ignores an error, since that means that refute has gone, which obey finds out too.
func (d *dialog) send(r reply) {
	d.encoding.Lock()
	defer d.encoding.Unlock()
	_ = d.encoder.Encode(r)
}

// obey carries out orders up to the last.
func (d *dialog) obey(decoder *gob.Decoder) error {
	input := make(chan Order)
	defer close(input)
	d.writes.Go(func() { d.writeAll(withoutLimit(input)) })
	for {
		var order Order
		err := decoder.Decode(&order)
		d.orders.Add(1)
		d.mustStop.CompareAndSwap(false, order.Stops)
		d.isOrphaned.Store(err != nil)
		if err != nil || order.IsLast {
			return err
		}
		input <- order
	}
}

func (d *dialog) writeAll(orders <-chan Order) {
	for order := range orders {
		_, _ = d.toProgram.Write(order.Input) // the program need not read it all
		if order.ClosesStdin {
			_ = d.toProgram.Close()
		}
	}
}

// withoutLimit returns a channel that has all that is sent to another, which then never blocks.
func withoutLimit(in <-chan Order) <-chan Order {
	out := make(chan Order)
	go func() {
		defer close(out)
		var queue []Order
		for {
			var receiver chan<- Order // sending to nil is never chosen
			var first Order
			if len(queue) > 0 {
				receiver, first = out, queue[0]
			}
			select {
			case order, isOpen := <-in:
				if !isOpen {
					return
				}
				queue = append(queue, order)
			case receiver <- first:
				queue = queue[1:]
			}
		}
	}()
	return out
}

// started closes the helper's copies of the program's pipes, and begins to pass its output on.
// That is kept as any run's is, so the limit on output holds.
func (d *dialog) started() {
	_, _ = d.program.stdin.Close(), d.program.stdout.Close()
	d.reading.Go(func() {
		for buffer := d.helper.buffer[:]; ; {
			length, err := d.fromProgram.Read(buffer)
			if err != nil {
				d.send(reply{Event: &Event{HasClosedStdout: true}})
				return
			}
			_, _ = d.helper.files.stdout.Write(buffer[:length]) // it fails only far beyond the limit
			d.send(reply{Event: &Event{Output: buffer[:length]}})
		}
	})
}

// noteSample tells refute for how long the program has been waiting.
func (d *dialog) noteSample(s sample, passed time.Duration) {
	if orders := int(d.orders.Load()); s.busy || orders != d.ordersSeen {
		d.waited, d.ordersSeen = 0, orders
	} else {
		d.waited += passed
	}
	d.send(reply{Event: &Event{Waited: d.waited, Orders: d.ordersSeen, IsReading: s.isReading}})
}

// waitForOutput returns once all that an ended program printed has been passed on. d may be nil.
func (d *dialog) waitForOutput() {
	if d == nil {
		return
	}
	// A child that has got away may hold the pipe open for ever.
	const longest = 5 * time.Second
	defer time.AfterFunc(longest, func() { _ = d.fromProgram.Close() }).Stop()
	d.reading.Wait()
}
