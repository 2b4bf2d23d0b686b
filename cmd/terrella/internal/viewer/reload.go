package viewer

import (
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/terrella/terrella/scene"
	"github.com/terrella/terrella/shaders"
)

// saveTime is how long a folder must be quiet. An editor saves in several steps, and between two the file may be
// empty or missing.
const saveTime = 100 * time.Millisecond

// watchShaders watches the folder, not its files, which many editors replace when they save.
func (v *viewer) watchShaders() error {
	dir := v.Backends.Shaders
	if dir == "" {
		return nil
	}
	watcher, err := fsnotify.NewWatcher()
	if err == nil {
		v.watcher, err = watcher, watcher.Add(dir)
	}
	if err != nil {
		return scene.Unavailable("cannot watch --shaders %s for changes: %w", dir, err)
	}
	go func() {
		var quiet <-chan time.Time
		for {
			select {
			case event, open := <-watcher.Events:
				if !open {
					return
				}
				if strings.HasSuffix(strings.ToLower(event.Name), ".glsl") {
					quiet = time.After(saveTime)
				}
			case err := <-watcher.Errors:
				if err != nil { // events were lost, so anything may have changed
					quiet = time.After(saveTime)
				}
			case <-quiet:
				v.mail.post(v.reloadShaders)
			}
		}
	}()
	return nil
}

func (v *viewer) reloadShaders() {
	set, err := shaders.Load(v.Backends.Shaders)
	if err == nil {
		err = v.screen.SetShaders(set, new(v.camera.View().Scene))
	}
	v.display.message = "" // which may be the news of the last reload
	if v.setFault(&v.display.shaderFault, err); err == nil {
		v.shaders, v.pictures.current = append(v.shaders, set), false
		v.print("Reloaded the shaders")
		v.say("Reloaded the shaders")
	}
	v.damaged = true
}
