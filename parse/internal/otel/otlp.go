package otel

import (
	"cmp"
	"iter"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/scan"
)

// This file reads the JSON encoding of the OpenTelemetry protocol (OTLP).

// attributes are the keys and values of an event, or of the resource that sent it.
type attributes map[string]scan.Record

func attributesOf(owner scan.Record) attributes {
	all := attributes{}
	for pair := range owner.Items("attributes") {
		all[pair.Escaped("key")] = pair.Member("value")
	}
	return all
}

// get returns an attribute of a simple type. An integer may be a number or a string of digits.
func (a attributes) get(key string) gjson.Result {
	return a[key].Get("stringValue", "intValue", "doubleValue", "boolValue")
}

// A logRecord is one of Claude Code's events. It is valid only as long as its request is.
type logRecord struct {
	scan.Record
	own, resource attributes
}

// events yields Claude Code's events in a request, and passes over those of other programs.
func events(request scan.Record) iter.Seq[logRecord] {
	return func(yield func(logRecord) bool) {
		for sender := range request.Items("resourceLogs") {
			resource := attributesOf(sender.Member("resource"))
			for scope := range sender.Items("scopeLogs") {
				ours := strings.HasPrefix(scope.Escaped("scope.name"), scopePrefix) ||
					resource.get("service.name").Str == serviceName
				for rec := range scope.Items("logRecords") {
					named := strings.HasPrefix(rec.Escaped("body.stringValue"), eventPrefix)
					if (ours || named) && !yield(logRecord{rec, attributesOf(rec), resource}) {
						return
					}
				}
			}
		}
	}
}

// get returns an attribute, which a collector may have moved to the resource.
func (e logRecord) get(key string) gjson.Result {
	if v := e.own.get(key); v.Exists() {
		return v
	}
	return e.resource.get(key)
}

func (e logRecord) text(key string) string { return e.get(key).Str }

func (e logRecord) name() string {
	name := cmp.Or(e.text("event.name"), e.Get("eventName", "body.stringValue").Str)
	return strings.TrimPrefix(name, eventPrefix)
}

// stamp returns the event's time in a form that reader.TimeOf takes.
func (e logRecord) stamp() gjson.Result {
	if stamp := e.get("event.timestamp"); stamp.Str != "" {
		return stamp
	}
	nanoseconds := cmp.Or(e.Get("timeUnixNano").Int(), e.Get("observedTimeUnixNano").Int())
	return gjson.Result{Type: gjson.Number, Num: float64(nanoseconds / 1e6)}
}
