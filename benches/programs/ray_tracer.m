// A ray tracer whose vectors, rays and hits are all objects.
// Prints: brightness 12250139
#import "foundation.h"

#include <math.h>
#include <stdio.h>

@interface Vector : NSObject
@property(nonatomic, readonly) double x, y, z;
@end

@implementation Vector
+ (instancetype)x:(double)x y:(double)y z:(double)z {
    Vector *vector = [[self alloc] init];
    vector->_x = x;
    vector->_y = y;
    vector->_z = z;
    return vector;
}

- (Vector *)plus:(Vector *)other {
    return [Vector x:_x + other.x y:_y + other.y z:_z + other.z];
}

- (Vector *)minus:(Vector *)other {
    return [Vector x:_x - other.x y:_y - other.y z:_z - other.z];
}

- (Vector *)times:(double)factor {
    return [Vector x:_x * factor y:_y * factor z:_z * factor];
}

- (double)dot:(Vector *)other {
    return _x * other.x + _y * other.y + _z * other.z;
}

- (Vector *)normalized {
    return [self times:1 / sqrt([self dot:self])];
}
@end

@interface Ray : NSObject
@property(nonatomic, strong) Vector *origin, *direction;
@end

@implementation Ray
+ (instancetype)from:(Vector *)origin along:(Vector *)direction {
    Ray *ray = [[self alloc] init];
    ray.origin = origin;
    ray.direction = [direction normalized];
    return ray;
}
@end

@class Sphere;

@interface Hit : NSObject
@property(nonatomic, strong) Sphere *sphere;
@property(nonatomic) double distance;
@end

@implementation Hit
@end

@interface Sphere : NSObject
@property(nonatomic, strong) Vector *centre, *colour;
@property(nonatomic) double radius;
@end

@implementation Sphere
- (Hit *)intersect:(Ray *)ray {
    Vector *toCentre = [self.centre minus:ray.origin];
    double along = [toCentre dot:ray.direction];
    double discriminant = along * along - [toCentre dot:toCentre] + self.radius * self.radius;
    if (discriminant < 0 || along - sqrt(discriminant) < 1e-6) return nil;
    Hit *hit = [[Hit alloc] init];
    hit.sphere = self;
    hit.distance = along - sqrt(discriminant);
    return hit;
}
@end

@interface Scene : NSObject
@property(nonatomic, copy) NSArray *spheres;
@property(nonatomic, strong) Vector *light;
@end

@implementation Scene
- (Hit *)nearestHit:(Ray *)ray {
    Hit *nearest = nil;
    for (Sphere *sphere in self.spheres) {
        Hit *hit = [sphere intersect:ray];
        if (hit && (!nearest || hit.distance < nearest.distance)) nearest = hit;
    }
    return nearest;
}

- (Vector *)trace:(Ray *)ray bounces:(int)bounces {
    Hit *hit = [self nearestHit:ray];
    if (!hit) return [Vector x:0.1 y:0.2 z:0.4];
    Vector *point = [ray.origin plus:[ray.direction times:hit.distance]];
    Vector *normal = [[point minus:hit.sphere.centre] normalized];
    Ray *toLight = [Ray from:point along:[self.light minus:point]];
    double brightness = [self nearestHit:toLight] ? 0 : fmax(0, [normal dot:toLight.direction]);
    Vector *colour = [hit.sphere.colour times:0.1 + 0.6 * brightness];
    if (bounces == 0) return colour;
    Vector *reflected = [ray.direction minus:[normal times:2 * [ray.direction dot:normal]]];
    return [colour plus:[[self trace:[Ray from:point along:reflected] bounces:bounces - 1] times:0.3]];
}
@end

static Scene *make_scene(void) {
    NSMutableArray *spheres = [NSMutableArray array];
    for (int number = 0; number < 10; number++) {
        Sphere *sphere = [[Sphere alloc] init];
        sphere.radius = number ? 0.9 : 100;
        sphere.centre = number ? [Vector x:number % 3 * 2 - 2 y:0 z:4 + number] : [Vector x:0 y:-101 z:8];
        sphere.colour = [Vector x:number / 10.0 y:1 - number / 10.0 z:number % 2];
        [spheres addObject:sphere];
    }
    Scene *scene = [[Scene alloc] init];
    scene.spheres = spheres;
    scene.light = [Vector x:5 y:10 z:0];
    return scene;
}

int main(void) {
    @autoreleasepool {
        const int size = 256;
        Scene *scene = make_scene();
        Vector *eye = [Vector x:0 y:1 z:0];
        long brightness = 0;
        for (int row = 0; row < size; row++) @autoreleasepool {
            for (int column = 0; column < size; column++) {
                Vector *direction = [Vector x:(double)column / size - 0.5 y:0.3 - (double)row / size z:1];
                Vector *colour = [scene trace:[Ray from:eye along:direction] bounces:3];
                brightness += lround(255 * (colour.x + colour.y + colour.z));
            }
        }
        printf("brightness %ld\n", brightness);
    }
}
