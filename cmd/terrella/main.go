// Terrella draws maps on spheres and other shapes, on the GPU or the CPU, and checks one against the other.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"reflect"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/terrella/terrella/cmd/terrella/internal/sceneflags"
	"github.com/terrella/terrella/internal/memory"
	"github.com/terrella/terrella/scene"
)

//go:generate go test -run TestTheReferenceIsUpToDate -update

type commandLine struct {
	Version kong.VersionFlag `help:"Print the version."`
	HelpAll helpAllFlag      `help:"Show all of a command's flags, in full."`

	Render  renderCommand  `cmd:"" brief:"" help:"Draw a picture, an animation or a sprite sheet."`
	View    viewCommand    `cmd:"" brief:"" help:"Turn, zoom and light a scene in a window."`
	Warp    warpCommand    `cmd:"" help:"Bake a view into a displacement map, for SVG, ffmpeg or a compositor."`
	Compare compareCommand `cmd:"" help:"Check the back ends, your shaders or another renderer's picture against the reference."`
	Diff    diffCommand    `cmd:"" help:"Compare two pictures, animations or folders, pixel by pixel."`
	Bench   benchCommand   `cmd:"" help:"Time the CPU against the GPU."`
	Shaders shadersCommand `cmd:"" help:"Write the GLSL out, for editing."`
	Info    infoCommand    `cmd:"" help:"Print the version, the CPU's kernels, the OpenGL devices, what auto picks and the built-in bodies."`

	Completion completionCommand `cmd:"" help:"Print the line that sets up a shell's completion."`
}

// Exit statuses.
const (
	exitDiffer      = 1
	exitBadInput    = 2
	exitMachine     = 3
	exitInterrupted = 130
)

// errDiffer ends a command that has already said how the pictures differ.
var errDiffer = errors.New("the pictures differ")

var errInterrupted = errors.New("interrupted")

func main() {
	memory.LimitGarbage()
	exit(run(os.Args[1:]))
}

// oneLine keeps only the indented rows of a table apart.
var oneLine = strings.NewReplacer("\n  ", "\n  ", "\n", " ")

func exit(err error) {
	if err != nil && !errors.Is(err, errDiffer) {
		fmt.Fprintln(os.Stderr, "terrella:", oneLine.Replace(sceneflags.Message(err))+remedy(err))
	}
	os.Exit(exitStatus(err))
}

// warn prints what does not stop a command.
func warn(remark error) { fmt.Fprintln(os.Stderr, "terrella:", sceneflags.Message(remark)) }

func newParser(args ...string) *kong.Kong {
	return kong.Must(new(commandLine), append(sceneflags.Syntax(), onlyCommandOf(args),
		kong.Name("terrella"), kong.PostBuild(leaveOutFlags), kong.Help(printHelp),
		kong.Description("Draws maps on spheres and other shapes, on the GPU or the CPU, and checks one against the other."),
		kong.Vars{"version": "terrella " + version() + " (" + build + " build)"},
	)...)
}

// onlyCommandOf leaves the other commands out if the arguments start with one. Their flags take a third of the start-up.
func onlyCommandOf(args []string) kong.Option {
	var others []string
	named := false
	for field := range reflect.TypeFor[commandLine]().Fields() {
		if _, isCommand := field.Tag.Lookup("cmd"); isCommand && len(args) > 0 && args[0] == strings.ToLower(field.Name) {
			named = true
		} else if isCommand {
			others = append(others, field.Name)
		}
	}
	if !named {
		return kong.IgnoreFields()
	}
	return kong.IgnoreFields(`^commandLine\.(` + strings.Join(others, "|") + `)$`)
}

func run(args []string) (err error) {
	defer func() {
		if err != nil && !errors.Is(err, errDiffer) {
			voidOldReports(args, sceneflags.Message(err))
		}
	}()
	signal.Ignore(syscall.SIGPIPE) // a closed pipe is then a failed write, with a message
	parser := newParser(args...)
	answerCompletion(parser)
	command, err := parser.Parse(args)
	if len(args) == 0 {
		return errors.New("no command; try `terrella render -o earth.png`, or `terrella --help`")
	}
	if err != nil {
		return err
	}
	voidOldReports(args, "it did not finish") // in case it is killed
	stdout := &results{}
	if err := command.Run(stdout); stdout.err == nil {
		return err
	}
	return stdout.err
}

func exitStatus(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errDiffer):
		return exitDiffer
	case errors.Is(err, errInterrupted):
		return exitInterrupted
	case errors.Is(err, scene.ErrUnavailable):
		return exitMachine
	}
	return exitBadInput
}

// interruptible runs work that has files to clean up. Elsewhere Ctrl-C ends the program at once, as a second does here.
func interruptible(work func(context.Context) error) error {
	// To catch a signal that nohup or a shell's & has set to be ignored would undo that.
	caught := slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored)
	ctx, stop := signal.NotifyContext(context.Background(), append(caught, syscall.SIGTERM)...)
	defer stop()
	context.AfterFunc(ctx, stop)
	if err := work(ctx); err == nil || ctx.Err() == nil {
		return err
	}
	return errInterrupted
}
